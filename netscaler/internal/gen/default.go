package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// corrected gives the default that a correction states, or nil if none does or it is unknown.
func corrected(w words) *string {
	if !w.has("initial") || w["initial"] == "?" {
		return nil
	}
	return new(strings.ReplaceAll(w["initial"], `\`, " "))
}

// defaultOf gives a field's default tag, or nil if its default is not known or cannot be had again.
func (m member) defaultOf(f *field, is role) *string {
	value := cmp.Or(f.words["default"], f.words["usual"])
	switch isSetting := is.class == "" || is.class == "immutable"; {
	case !isSetting, f.has("secret"), f.has("required"), f.has("output"), f.has("assigned"):
		return nil
	case f.has("initial"):
		return corrected(f.words)
	case f.has("blank"):
		return new("")
	case value != "":
		return m.spellDefault(f, value)
	case is.class == "" && !is.element && !f.takenBy('n'):
		return nil
	case f.has("none"), strings.HasPrefix(f.typ, "text") && !f.has("values") && !is.element:
		return new("") // the reference gives the default of each text that has one
	}
	return nil
}

// spellDefault turns a value on the wire into one of the member's type.
func (m member) spellDefault(f *field, value string) *string {
	n, err := strconv.ParseInt(value, 10, 64)
	switch goType := strings.TrimPrefix(m.goType, "*"); {
	case goType == "bool":
		return new(strconv.FormatBool(slices.Contains([]string{"ENABLED", "ENABLE", "ON", "YES", "TRUE"}, strings.ToUpper(value))))
	case goType == "time.Duration" && err == nil:
		unit, _ := time.ParseDuration(f.words["unit"]) // the client refuses a tag whose unit does not parse
		return new((time.Duration(n) * unit).String())
	case goType == "int" && err == nil, goType == "float64":
		return &value
	case f.typ != "text":
		return nil
	case strings.ContainsAny(value, `;"?`) || strings.Contains(value, " if "):
		return new(strconv.Quote(value))
	}
	return &value
}
