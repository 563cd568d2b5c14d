package main

import (
	"fmt"
	"slices"
	"strings"
)

// noneByDefault are the types of field that a bare object has nothing in, unless a table says otherwise.
var noneByDefault = strings.Fields("text list ref refs path paths entries metadata variables")

// addDefaults reads the words of a line "default [if FIELD=VALUES:] name=value…".
func (d *declaration) addDefaults(words []string) error {
	var condition string
	if words[0] == "if" && len(words) > 2 {
		condition, words = " if "+strings.TrimSuffix(words[1], ":"), words[2:]
	}
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		f, err := d.field(name)
		if err != nil {
			return err
		}
		if n := len(f.defaults); n > 0 && !strings.Contains(f.defaults[n-1], " if ") {
			return fmt.Errorf("%s has a default for all cases already", name)
		}
		f.defaults = append(slices.Clone(f.defaults), value+condition)
	}
	return nil
}

// defaultTag is empty if the default is unknown, or if leaving the field out has a meaning of its own.
func (f field) defaultTag() string {
	cases := f.defaults
	open := len(cases) == 0 || strings.Contains(cases[len(cases)-1], " if ")
	isSetting := !slices.ContainsFunc(strings.Fields("key required readonly writeonly always contents"), func(tag string) bool { return slices.Contains(f.tags, tag) })
	if open && isSetting && slices.Contains(noneByDefault, f.sort) {
		cases = append(slices.Clone(cases), "")
	}
	if len(cases) == 0 || cases[0] == "?" {
		return ""
	}
	return fmt.Sprintf(" default:%q", strings.Join(cases, "; "))
}
