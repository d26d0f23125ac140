//go:build !linux

package proctree

import "errors"

// AdoptOrphans fails, since only Linux can do that.
func AdoptOrphans() error {
	return errors.New("this needs Linux, where the whole tree of processes can be followed")
}
