package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```([a-z]*)\n(.*?)^```$")
	fileName  = regexp.MustCompile(`\A# ([\w./-]+\.(?:yaml|conf))\n`)
	prompt    = regexp.MustCompile(`(?m)^\$ `)
	shellWord = regexp.MustCompile(`'[^']*'|\S+`)
	// varying finds ports, times, checksums and the identities of simulators.
	varying = regexp.MustCompile(`127\.0\.0\.1:\d+|\d{4}-\d\d-\d\d([T ][\d:]+Z?)?|SHA1:\S+|(?m:^Device: .*$)`)
)

func yamlBlocks(t *testing.T, page string) (blocks []string) {
	for _, match := range codeBlock.FindAllStringSubmatch(readFile(t, "../../docs/"+page), -1) {
		if match[1] == "yaml" {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

// A page is played from top to bottom, as one user's. A block that starts with a
// file's name in a comment is saved under that name, and so is what "cat FILE" shows.
// Outside the recipes, shop.yaml starts as the first manifest of manifests.md.
func TestManualConsolesShowWhatHappens(t *testing.T) {
	t.Parallel()
	var played []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		pages, err := filepath.Glob("../../" + pattern)
		require.NoError(t, err)
		for _, path := range pages {
			name, recipe := strings.TrimPrefix(filepath.ToSlash(path), "../../"), filepath.Base(filepath.Dir(path)) == "recipes"
			if !strings.Contains(readFile(t, path), "```console\n") {
				assert.False(t, recipe && filepath.Base(path) != "README.md", "%s is a recipe that nothing runs", name)
				continue
			}
			played = append(played, name)
			t.Run(name, func(t *testing.T) {
				if recipe && testing.Short() {
					t.Skip("starts many processes")
				}
				t.Parallel()
				user := console{t: t, dir: t.TempDir()}
				if !recipe {
					user.write("shop.yaml", yamlBlocks(t, "manifests.md")[0])
				}
				user.follow(path)
			})
		}
	}
	assert.Contains(t, played, "docs/command.md")
}

// console has no variables but a simulator's, so it cannot reach a real device.
type console struct {
	t         *testing.T
	dir       string
	variables []string
	status    int
}

// follow plays a page. Under TRUEUP_UPDATE_GOLDEN it rewrites the output that differs.
func (c *console) follow(path string) {
	update := os.Getenv("TRUEUP_UPDATE_GOLDEN") != ""
	page := codeBlock.ReplaceAllStringFunc(readFile(c.t, path), func(block string) string {
		match := codeBlock.FindStringSubmatch(block)
		if name := fileName.FindStringSubmatch(match[2]); name != nil {
			c.write(name[1], match[2])
		}
		if match[1] != "console" {
			return block
		}
		entries := prompt.Split(match[2], -1)
		require.Empty(c.t, entries[0], "output without its command")
		for i, entry := range entries[1:] {
			line, shown, _ := strings.Cut(entry, "\n")
			if printed := c.play(line, shown); !shows(shown, printed) {
				entries[i+1] = line + "\n" + printed
				if !update {
					assert.Equal(c.t, shown, printed, line)
				}
			}
		}
		return "```console\n" + strings.Join(entries, "$ ") + "```"
	})
	if update {
		require.NoError(c.t, os.WriteFile(path, []byte(page), 0o644))
	}
}

// shows takes a line of "..." for any number of lines.
func shows(shown, printed string) bool {
	pattern := `\A`
	for line := range strings.Lines(varying.ReplaceAllString(shown, "X")) {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(pattern + `\z`).MatchString(varying.ReplaceAllString(printed, "X"))
}

func (c *console) play(line, shown string) (printed string) {
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, "'")
	}
	after := func(flag string) string { return words[slices.Index(words, flag)+1] }
	switch {
	case line == "echo $?":
		return fmt.Sprintln(c.status)
	case words[0] == "cat" && len(words) == 2:
		c.write(words[1], shown)
		return shown
	case words[0] == "openssl" && words[1] == "req":
		pair := testcert.SelfSigned(strings.TrimPrefix(after("-subj"), "/CN="))
		c.write(after("-out"), pair.Cert)
		c.write(after("-keyout"), pair.Key)
		return shown
	case words[0] != "trueup":
		require.FailNow(c.t, "cannot play "+line)
	case words[1] == "simulate":
		return c.simulate(words[1:])
	}
	return c.run(words[1:])
}

func (c *console) run(args []string) string {
	var screen, file bytes.Buffer
	var stdout io.Writer = &screen
	if i := slices.Index(args, ">"); i >= 0 {
		defer func(name string) { c.write(name, file.String()) }(args[i+1])
		args, stdout = args[:i], &file
	}
	cmd := c.command(args)
	cmd.Stdout, cmd.Stderr = stdout, &screen
	_ = cmd.Run() // a failure shows in the text
	c.status = cmd.ProcessState.ExitCode()
	return screen.String()
}

func (c *console) write(name, text string) {
	require.NoError(c.t, os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644))
}

func (c *console) command(args []string) *exec.Cmd {
	cmd := command(c.t, append([]string{"TRUEUP_LOCK_DIR=" + c.dir}, c.variables...), args...)
	cmd.Dir = c.dir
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
	require.NotEmpty(c.t, printed, "the simulator did not start")
	return printed
}

func TestSampleManifestsConvergeAndUndo(t *testing.T) {
	if testing.Short() {
		t.Skip("starts many processes")
	}
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		d := startDevice(t, schema.Name(), simulator.Options{})
		before := d.Snapshot()
		sample, record := "../../examples/manifests/"+schema.Name()+".yaml", filepath.Join(t.TempDir(), "record.json")
		d.run("apply", "--yes", "-f", sample, "--record", record)
		assert.Equal(t, "No changes.\n", d.run("plan", "-f", sample))
		assert.Regexp(t, `\n\w+ +\S+ +(shop|blue) +enabled`, d.run("status", "--vendor", schema.Name()))
		d.run("undo", record, "--yes", "--allow", "data-loss")
		assert.Equal(t, before, d.Snapshot())
	})
}
