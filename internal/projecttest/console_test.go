package projecttest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	loopbackPort = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// The console blocks of a page are played in order, as one user's. "cat FILE" gives
// the file what it shows, and shop.yaml starts as the first manifest of its page.
func TestManualConsolesShowWhatHappens(t *testing.T) {
	bin := t.TempDir()
	goCommand(t, root, "build", "-o", bin, "./cmd/trueup")
	pages := files(t, ".md")
	shop := blocks(pages[filepath.Join(root, "docs", "manifests.md")], "yaml")[0]
	played := 0
	for path, page := range pages {
		entries := prompt.Split(strings.Join(blocks(page, "console"), ""), -1)
		require.Empty(t, entries[0], "%s shows output without its command", path)
		user := console{t: t, program: filepath.Join(bin, "trueup"), dir: t.TempDir()}
		user.write("shop.yaml", shop)
		for _, entry := range entries[1:] {
			line, shown, _ := strings.Cut(entry, "\n")
			user.play(path, line, shown)
			played++
		}
	}
	assert.Positive(t, played)
}

// console has no variables but a simulator's, so it cannot reach a real device.
type console struct {
	t            *testing.T
	program, dir string
	variables    []string
}

func (c *console) play(page, line, shown string) {
	var printed string
	switch words := strings.Fields(line); {
	case len(words) == 2 && words[0] == "cat":
		c.write(words[1], shown)
		return
	case len(words) < 2 || words[0] != "trueup":
		c.t.Fatalf("%s: cannot play %q", page, line)
	case words[1] == "simulate":
		printed = c.simulate(words[1:])
	default:
		out, _ := c.command(words[1:]).CombinedOutput() // a failure shows in the text
		printed = string(out)
	}
	anyPort := func(text string) string { return loopbackPort.ReplaceAllString(text, "127.0.0.1:PORT") }
	assert.Equal(c.t, anyPort(shown), anyPort(printed), "%s: %s", page, line)
}

func (c *console) write(name, text string) {
	require.NoError(c.t, os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644))
}

func (c *console) command(args []string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), c.program, args...)
	cmd.Dir, cmd.Env = c.dir, append([]string{"TRUEUP_LOCK_DIR=" + c.dir, "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}, c.variables...)
	return cmd
}

// simulate serves until the test ends, and pastes the lines that it returns.
func (c *console) simulate(args []string) (printed string) {
	cmd := c.command(args)
	out, err := cmd.StdoutPipe()
	require.NoError(c.t, err)
	require.NoError(c.t, cmd.Start())
	c.t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != ""; {
		c.variables = append(c.variables, strings.TrimPrefix(lines.Text(), "export "))
		printed += lines.Text() + "\n"
	}
	return printed
}
