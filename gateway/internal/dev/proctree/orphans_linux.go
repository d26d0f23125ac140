package proctree

import "golang.org/x/sys/unix"

// AdoptOrphans keeps daemons, and the children of a killed process, among our descendants.
func AdoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }
