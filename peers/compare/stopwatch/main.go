//go:build linux

// Command stopwatch runs a program and prints its wall time in nanoseconds and
// its peak resident memory in bytes. The program's own output goes to standard
// error. If it has children, the peak is that of the largest single process.
//
// It is a process of its own because Linux starts a child's peak at that of its
// parent, and the comparison's is higher than that of what it measures.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: stopwatch PROGRAM [ARGUMENT...]")
		os.Exit(2)
	}
	program := exec.Command(os.Args[1], os.Args[2:]...)
	program.Stdout, program.Stderr = os.Stderr, os.Stderr
	start := time.Now()
	if err := program.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(time.Since(start).Nanoseconds(), program.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10)
}
