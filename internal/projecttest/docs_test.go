package projecttest

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```([a-z]*)\n(.*?)^```$")
	localLink = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// files returns the text of the project's files that have one of the endings.
func files(t *testing.T, endings ...string) map[string]string {
	texts := map[string]string{}
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case slices.Contains(endings, filepath.Ext(path)):
			text, err := os.ReadFile(path)
			texts[path] = string(text)
			return err
		}
		return nil
	}))
	return texts
}

// squeezed drops layout and comment signs, so that an excerpt matches its source
// and shown output matches an example's.
func squeezed(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == "//" }), " ")
}

// Go code must be an excerpt of code that is compiled, and a block with no language
// of output that a test expects. A line of "..." or "// ..." stands for a gap.
func TestManualShowsRealCodeAndOutput(t *testing.T) {
	var sources []string
	for _, text := range files(t, ".go", ".txt", ".txtar", ".golden") {
		sources = append(sources, squeezed(text))
	}
	gap := regexp.MustCompile(`(?m)^\s*(// )?(\.\.\.|…)\s*$`)
	for path, page := range files(t, ".md") {
		for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
			if language, text := block[1], block[2]; (language == "go" || language == "") && !strings.HasPrefix(text, "package main") {
				for _, part := range gap.Split(text, -1) {
					found := slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, squeezed(part)) })
					assert.True(t, found, "%s shows what no program or test holds:\n%s", path, part)
				}
			}
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	for path, page := range files(t, ".md") {
		for _, link := range localLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), link[1]))
			assert.NoError(t, err, path)
		}
	}
}

func TestREADMEProgramRunsInAnotherModule(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	require.NoError(t, err)
	blocks := codeBlock.FindAllStringSubmatch(string(readme), -1)
	program := slices.IndexFunc(blocks, func(block []string) bool { return block[1] == "go" })
	clone, err := filepath.Abs(root)
	require.NoError(t, err)

	// Starting from our requirements spares "go mod tidy" and its network.
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o644))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(blocks[program][2]), 0o644))
	goCommand(t, dir, "mod", "edit", "-module", "example.com/tool", "-require", module+"@v0.0.0", "-replace", module+"="+clone)
	assert.Equal(t, blocks[program+1][2], goCommand(t, dir, "run", "."))
}
