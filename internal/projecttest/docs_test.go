package projecttest

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/apilisting"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```([a-z]*)\n(.*?)^```$")
	localLink = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\w -]`)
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

// blocks returns the text of the page's code blocks that have the language.
func blocks(page, language string) (texts []string) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		if block[1] == language {
			texts = append(texts, block[2])
		}
	}
	return texts
}

// squeezed drops layout and comment signs, so that an excerpt matches its source
// and shown output matches an example's.
func squeezed(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == "//" }), " ")
}

// Go and HCL must be an excerpt of code that is compiled or run, and a block with no
// language of output that a test expects. A line of "..." or "// ..." stands for a gap.
func TestManualShowsRealCodeAndOutput(t *testing.T) {
	var sources []string
	for _, text := range files(t, ".go", ".tf", ".txt", ".txtar", ".golden") {
		sources = append(sources, squeezed(text))
	}
	gap := regexp.MustCompile(`(?m)^\s*(// )?(\.\.\.|…)\s*$`)
	for path, page := range files(t, ".md") {
		for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
			if language, text := block[1], block[2]; slices.Contains([]string{"go", "hcl", ""}, language) && !strings.HasPrefix(text, "package main") {
				for _, part := range gap.Split(text, -1) {
					found := slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, squeezed(part)) })
					assert.True(t, found, "%s shows what no program or test holds:\n%s", path, part)
				}
			}
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages, anchorsOf := files(t, ".md"), map[string][]string{}
	for path, page := range pages {
		anchorsOf[path] = anchors(page)
	}
	for path, page := range pages {
		for _, link := range localLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			_, err := os.Stat(target)
			if assert.NoError(t, err, path) && link[2] != "" {
				assert.Contains(t, anchorsOf[target], link[2], "%s links to %s", path, target)
			}
		}
	}
}

func anchors(page string) (found []string) {
	for _, title := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		found = append(found, "#"+strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return found
}

func TestREADMEProgramRunsInAnotherModule(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	require.NoError(t, err)
	shown := codeBlock.FindAllStringSubmatch(string(readme), -1)
	program := slices.IndexFunc(shown, func(block []string) bool { return block[1] == "go" })
	clone, err := filepath.Abs(root)
	require.NoError(t, err)

	// Starting from our requirements spares "go mod tidy" and its network.
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o644))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(shown[program][2]), 0o644))
	apilisting.Go(t, dir, "mod", "edit", "-module", "example.com/tool", "-require", module+"@v0.0.0", "-replace", module+"="+clone)
	assert.Equal(t, shown[program+1][2], apilisting.Go(t, dir, "run", "."))
}
