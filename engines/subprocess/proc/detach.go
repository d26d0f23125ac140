package proc

import (
	"os"

	"browser-gateway/gates/safe"
)

// Detach starts the one kind of child that outlives us: it has no terminal, no input, and output as both its streams.
// The channel is closed if it exits while we are still here.
func Detach(spec Spec, output *os.File) (exited <-chan struct{}, err error) {
	cmd, err := spec.command()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = output, output, detachedAttributes()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	done := make(chan struct{})
	safe.Go(func() {
		defer close(done)
		_ = cmd.Wait() // its output says why
	})
	return done, nil
}
