package fielddoc

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/trueup/trueup/reconcile"
)

const updateVariable = "TRUEUP_UPDATE_GOLDEN"

// Golden is a listing as it was last accepted: a line for each field's full path.
type Golden map[string]string

// ReadGolden reads a listing.
func ReadGolden(path string) (Golden, error) {
	text, err := os.ReadFile(path)
	golden := Golden{}
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 0 {
			golden[words[0]] = strings.Join(words, " ")
		}
	}
	return golden, err
}

// Changes describes each line that entries add, drop or change.
func (g Golden) Changes(entries []Entry) (changes []string) {
	dropped := maps.Clone(g)
	for _, e := range entries {
		delete(dropped, e.FullPath())
		if was, known := g[e.FullPath()]; !known {
			changes = append(changes, "new: "+e.Line())
		} else if was != e.Line() {
			changes = append(changes, fmt.Sprintf("was: %s\nnow: %s", was, e.Line()))
		}
	}
	for _, line := range slices.Sorted(maps.Values(dropped)) {
		changes = append(changes, "gone: "+line)
	}
	return changes
}

// strips reports whether e would be taken off the devices of callers who wrote
// their declarations against g and so leave it out.
func (g Golden) strips(e Entry) bool {
	was := strings.Fields(g[e.FullPath()])
	if !e.Contents && !e.Always || slices.Contains(was, "contents") || slices.Contains(was, "always") {
		return false
	}
	for _, parent := range e.Parents {
		// Nobody has a new list or pointer in a declaration yet.
		if g[e.Kind.Name()+"."+parent.Path] == "" && parent.Type.Kind() != reflect.Struct {
			return false
		}
	}
	for path := range g {
		if strings.HasPrefix(path, e.Kind.Name()+".") {
			return true
		}
	}
	return false
}

// CheckGolden fails the test unless the listing at path is the driver's. The
// package comment says how to update it.
func CheckGolden(t testing.TB, driver *reconcile.Driver, path string) {
	t.Helper()
	if err := checkGolden(driver, path, os.Getenv(updateVariable)); err != nil {
		t.Error(err)
	}
}

func checkGolden(driver *reconcile.Driver, path, update string) error {
	if update != "" && update != "1" && update != "unreleased" {
		return fmt.Errorf("%s is %q; want 1 or unreleased", updateVariable, update)
	}
	if err := driver.Err(); err != nil {
		return err
	}
	golden, err := ReadGolden(path)
	if err != nil && (update == "" || !errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("%w; %s=1 writes the listing", err, updateVariable)
	}
	entries := Entries(driver)
	var errs []error
	var listing strings.Builder
	for _, e := range entries {
		listing.WriteString(e.Line() + "\n")
		if update != "unreleased" && golden.strips(e) {
			errs = append(errs, fmt.Errorf("%s is newly managed when left out, so an upgrade would strip it from devices: "+
				"tag it optional, or make it a pointer (%s=unreleased accepts it)", e.FullPath(), updateVariable))
		}
	}
	if changes := golden.Changes(entries); update == "" && len(changes) > 0 {
		errs = append(errs, fmt.Errorf("the fields differ from %s; if that is meant, run with %s=1:\n%s", path, updateVariable, strings.Join(changes, "\n")))
	}
	if len(errs) > 0 || update == "" {
		return errors.Join(errs...)
	}
	return writeFile(path, listing.String())
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
