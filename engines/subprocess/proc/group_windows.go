package proc

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a Job Object. Windows kills its members when our handle to it closes, as it does when we die.
type group struct {
	job    windows.Handle
	leader uint32
}

func startGroup(cmd *exec.Cmd, _ Spec) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// Suspended, the child can start nothing before it is in the job.
	cmd.SysProcAttr.CreationFlags = windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW
	if err := cmd.Start(); err != nil {
		g.release()
		return nil, err
	}
	g.leader = uint32(cmd.Process.Pid)
	if err := g.adopt(); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		g.release()
		return nil, err
	}
	return g, nil
}

// adopt puts the suspended leader in the job, and lets it run.
func (g *group) adopt() error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, g.leader)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return err
	}
	// os/exec keeps no handle to the main thread, so the process is resumed as a whole.
	if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// terminate has no signal to send: the closing of the child's input is the polite stop.
func (g *group) terminate() {}
func (g *group) kill()      { _ = windows.TerminateJobObject(g.job, 1) }
func (g *group) release()   { _ = windows.CloseHandle(g.job) }

func (g *group) alive() bool {
	var accounting struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		_               [4]int64
		_, _, active, _ uint32
	}
	err := windows.QueryInformationJobObject(g.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
	return err == nil && accounting.active > 0
}

func passSidePipes(cmd *exec.Cmd, spec Spec, childReads, childWrites *os.File) error {
	if spec.HandleArgs == nil {
		return errors.New("side pipes need HandleArgs on Windows")
	}
	handles := []syscall.Handle{syscall.Handle(childReads.Fd()), syscall.Handle(childWrites.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	cmd.Args = slices.Insert(cmd.Args, 1, spec.HandleArgs(uintptr(handles[0]), uintptr(handles[1]))...)
	return nil
}

// finish has nothing to do: no descendant outlives the job to hold the pipe open.
func (o output) finish() {}

func (o output) Read(p []byte) (int, error) { return o.file.Read(p) }

func detachedAttributes() *windows.SysProcAttr {
	return &windows.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
