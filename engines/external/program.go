package external

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
	"browser-gateway/gates/safe"
)

const (
	maxOutput = 8 << 20
	maxQuoted = 1000
	maxArg    = 100_000 // Linux takes 128 KiB in one argument
)

// Program is an outside program, installed or not.
type Program struct {
	Engine string // its name in the router

	cfg                        *config.Config
	name, path, variable       string
	install, instead, askedFor string // askedFor is the argument that prints its version
	settings                   string // the variables of its own that it gets
	tearsPipes                 bool   // it exits before a pipe has taken all that it printed

	Caveat string // what surprises the user of a fresh installation
}

// Programs lists them all. It looks nothing up.
func Programs(cfg *config.Config) []Program {
	return []Program{pinchtabProgram(cfg), bbProgram(cfg), reachProgram(cfg)}
}

// Missing is the error that a call would get because the program is not there; nil if it is.
func (p Program) Missing() *engines.Error {
	if _, err := exec.LookPath(p.path); err == nil {
		return nil
	}
	missing := engines.Errorf(engines.CodeEngineUnavailable, "%s is not installed", p.name)
	if p.path != p.name {
		missing.Message = p.variable + " names no program that can be run"
	}
	return missing.WithHint("install it with `%s`, or set %s to its path%s", p.install, p.variable, p.instead)
}

// Version is the first line of what the program says that it is.
func (p Program) Version(ctx context.Context) (string, error) {
	out, err := p.run(ctx, nil, p.askedFor)
	if err == nil && out.failed {
		err = p.failure(out)
	}
	first, _, _ := strings.Cut(out.stdout, "\n")
	return p.clip(first), err
}

// reply is what a program that ran to its end printed.
type reply struct {
	stdout, stderr string
	failed         bool
}

// complaint is the program's own account of a failure, on whichever stream it gave it.
func (p Program) complaint(r reply) string {
	return cmp.Or(strings.TrimSpace(p.clip(r.stderr)+"\n"+p.clip(r.stdout)), "it printed nothing")
}

// run runs the program once. If it is stopped or dies, partial, unless nil, gets what it had printed.
func (p Program) run(ctx context.Context, partial engines.Sink, args ...string) (reply, error) {
	if missing := p.Missing(); missing != nil {
		return reply{}, missing
	}
	if slices.ContainsFunc(args, func(arg string) bool { return len(arg) > maxArg || strings.ContainsRune(arg, 0) }) {
		return reply{}, engines.Invalid("%s takes no argument with a NUL or of more than %d bytes", p.name, maxArg).WithHint("shorten or split it")
	}
	env := p.cfg.ChildEnv(strings.Fields(p.settings + " HTTP_PROXY HTTPS_PROXY NO_PROXY")...)
	run := proc.Run
	if p.tearsPipes {
		run = runIntoFile
	}
	ran, err := run(ctx, proc.Spec{Path: p.path, Args: args, Env: env, MaxOutput: maxOutput})
	out := reply{text(ran.Stdout), text(ran.Stderr), ran.ExitCode != 0}
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
	case err != nil:
		return out, engines.Errorf(engines.CodeEngineUnavailable, "%s could not be started", p.name).Wrapping(err).
			WithHint("check %s, or install it again with `%s`", p.variable, p.install)
	case ran.Cut:
		err = engines.Errorf(engines.CodeTooLarge, "%s printed more than %d MiB, and was stopped", p.name, maxOutput>>20).WithHint("ask it for less")
	case ran.ExitCode < 0:
		err = engines.Errorf(engines.CodeEngineCrashed, "%s died before its reply was complete", p.name).Quoting(p.clip(out.stderr)).
			WithHint("an action may have happened; look before you call again")
	}
	if err != nil && partial != nil && out.stdout != "" {
		const maxPartial = 1 << 20 // it must become a reply in the moment after the deadline
		start := gates.NewRedactor(p.cfg).RedactPrefix(out.stdout[:min(len(out.stdout), maxPartial)])
		partial.Page(extract.Reply([]byte(start)))
	}
	return out, err
}

// runIntoFile is proc.Run with a file for stdout.
func runIntoFile(ctx context.Context, spec proc.Spec) (proc.Result, error) {
	folder, err := proc.TempDir("output")
	if err != nil {
		return proc.Result{}, err
	}
	defer os.RemoveAll(folder)
	if spec.Stdout, err = os.Create(filepath.Join(folder, "stdout")); err != nil {
		return proc.Result{}, err
	}
	defer spec.Stdout.Close()
	isTooLong := func() bool {
		info, err := spec.Stdout.Stat()
		return err == nil && info.Size() > maxOutput
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	safe.Go(func() {
		defer stop()
		for running.Err() == nil && !isTooLong() {
			time.Sleep(50 * time.Millisecond)
		}
	})
	ran, err := proc.Run(running, spec)
	if isTooLong() {
		return proc.Result{Cut: true}, nil
	}
	ran.Stdout, _ = io.ReadAll(io.NewSectionReader(spec.Stdout, 0, maxOutput)) // what is missing makes the reply garbled
	return ran, err
}

func (p Program) failure(out reply) *engines.Error {
	return engines.Errorf(engines.CodeEngineFailed, "%s failed", p.name).Quoting(p.complaint(out)).
		WithHint("correct what it names; `browser-gateway doctor` checks the installation")
}

func text(output []byte) string {
	return strings.TrimSpace(strings.ToValidUTF8(string(output), "\uFFFD"))
}

func (p Program) clip(text string) string { return gates.NewRedactor(p.cfg).Clip(text, maxQuoted) }

func among(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

func unknownCommand(program, command string, known []string) error {
	return engines.Invalid("%s has no command %.40q here%s", program, command, engines.DidYouMean(command, known)).
		WithHint("command is one of %s", strings.Join(known, ", "))
}

func (p Program) garbled(out reply) *engines.Error {
	return engines.Errorf(engines.CodeEngineFailed, "%s's reply is not whole JSON", p.name).Quoting(p.complaint(out)).
		WithHint("call again; if it lasts, compare its version in `browser-gateway doctor` with docs/other-programs.md")
}

// checkURL passes a URL that a program is about to open through the gates and the guard.
func checkURL(ctx context.Context, open *gates.Gates, guard *gates.Guard, u *url.URL) error {
	if needs := engines.NeedsOf(u); needs != nil {
		return open.Require(needs...)
	}
	if u.Scheme == "file" {
		return engines.Errorf(engines.CodeCapabilityUnsupported, "an outside program cannot be kept to one folder, so it gets no file: URL").
			WithHint("read the file with browser_fetch")
	}
	return guard.CheckURL(ctx, u)
}
