package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// quickRaceExit spares each process the second that the race detector waits at exit.
const quickRaceExit = "GORACE=atexit_sleep_ms=0"

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"trueup": main}) }

// TestScripts starts each script with a copy of testdata/manifests.
func TestScripts(t *testing.T) {
	t.Parallel()
	scripts, err := filepath.Glob("testdata/script/*.txtar")
	require.NoError(t, err)
	if testing.Short() { // those in which the command itself starts goroutines: devices side by side, waits, retries
		scripts = []string{"testdata/script/estate.txtar", "testdata/script/status.txtar", "testdata/script/faults.txtar"}
	}
	testscript.Run(t, testscript.Params{
		Files:               scripts,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, quickRaceExit, "TRUEUP_LOCK_DIR="+env.WorkDir)
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/manifests"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"simulate": simulate, "exits": exits, "edit": edit, "repeat": repeat, "tail": tail,
		},
	})
}

// simulate ARG... runs trueup simulate until the script ends, and sets the
// variables that it prints.
func simulate(ts *testscript.TestScript, _ bool, args []string) {
	cmd := exec.Command("trueup", append([]string{"simulate"}, args...)...)
	cmd.Dir, cmd.Stderr = ts.MkAbs("."), os.Stderr
	out, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	ts.Defer(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "" {
			return
		}
		assignment, ok := strings.CutPrefix(lines.Text(), "export ")
		if !ok {
			ts.Fatalf("not an export line: %q", lines.Text())
		}
		name, value, _ := strings.Cut(assignment, "=")
		ts.Setenv(name, value)
	}
	ts.Fatalf("the simulator ended")
}

// exits STATUS PROGRAM ARG... is exec with an exact status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// edit FILE OLD NEW replaces text, in which \n and \r are line ends.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, unescape(args[1])) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, unescape(args[1]), unescape(args[2]))), 0o666))
}

// repeat FILE COUNT LINE appends LINE so many times, with # as its number.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text := ts.ReadFile(args[0])
	for i := range count {
		text += strings.ReplaceAll(args[2], "#", fmt.Sprint(i+1)) + "\n"
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// tail FILE COUNT keeps only so many lines at the end.
func tail(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	lines := slices.Collect(strings.Lines(ts.ReadFile(args[0])))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(lines[max(len(lines)-count, 0):], "")), 0o666))
}
