//go:build linux

// Command stopwatch runs a program and prints its wall time in nanoseconds, then
// two peaks of resident memory in bytes: that of its largest single process, and
// that of all its processes together. The program's output goes to standard error.
//
// It is a process of its own because Linux starts a child's peak at that of its
// parent, and the comparison's is higher than that of what it measures.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// interval is how often the processes are added up. Linux keeps no such peak.
const interval = 100 * time.Millisecond

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: stopwatch PROGRAM [ARGUMENT...]")
		os.Exit(2)
	}
	if err := run(exec.Command(os.Args[1], os.Args[2:]...)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(program *exec.Cmd) error {
	program.Stdout, program.Stderr = os.Stderr, os.Stderr
	start := time.Now()
	if err := program.Start(); err != nil {
		return err
	}
	ended := make(chan error)
	go func() { ended <- program.Wait() }()

	var together int64
	for ticks := time.Tick(interval); ; {
		select {
		case <-ticks:
			together = max(together, resident(fmt.Sprint(program.Process.Pid)))
		case err := <-ended:
			if err == nil {
				largest := program.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
				fmt.Println(time.Since(start).Nanoseconds(), largest, max(together, largest))
			}
			return err
		}
	}
}

// resident adds up a process and its descendants. One that has just ended counts as 0.
func resident(pid string) int64 {
	var size, pages int64
	memory, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(memory), &size, &pages)
	total := pages * int64(os.Getpagesize())

	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += resident(child)
		}
	}
	return total
}
