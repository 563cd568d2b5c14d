package bigiptest

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// The files in kinds/ describe most collections. A line that starts at the margin
// names one, with its built-in objects and module; the first built-in profile or
// monitor is the parent of the others. Indented lines give fields as name=default:
//
//	enabled, yes, true   one of that word and its opposite
//	a|b|c                one of these
//	12, ~12              a number; with ~ it may be a word, and reads back as a string
//	word, "any text"     text, which is unset if nothing follows the =
//	[a,b]                a set of words
//	@space, [@space]     the path of an object, or several; a default may follow a colon
//	?, ?true             a flag, which is true or absent
//	$                    a secret
//	{}, <>               entries with names, inline or in a subcollection. They are
//	                     described under COLLECTION/FIELD. With @space the names are paths
//	%parser              see [namedField]; a default may follow a colon
//
// After the name, ! means create-only, * required, and ? absent until it is set.
//
//go:embed kinds/*.txt
var tableFiles embed.FS

// described is what the table says of one collection. Devices share it.
type described struct {
	builtIn []string
	module  string
	fields  fields
}

var (
	tableField = regexp.MustCompile(`([\w.]+)([!*?]*)=((?:"(?:[^"\\]|\\.)*"|\S)*)`)
	opposite   = map[string]string{enabled: disabled, disabled: enabled, "yes": "no", "no": "yes", "true": "false", "false": "true"}
)

var table = sync.OnceValue(func() map[string]*described {
	all := map[string]*described{}
	at := func(url string) *described {
		all[url] = cmp.Or(all[url], &described{fields: fields{}})
		return all[url]
	}
	files, _ := fs.Glob(tableFiles, "kinds/*.txt") // the pattern is valid
	for _, file := range files {
		text, _ := tableFiles.ReadFile(file) // it is embedded
		var url string
		for line := range strings.Lines(string(text)) {
			switch line[0] {
			case '#', '\n':
			case '\t':
				for _, match := range tableField.FindAllStringSubmatch(line, -1) {
					f := fieldOf(match[3], func() fields { return at(url + "/" + match[1]).fields })
					if f.fixed, f.required = strings.Contains(match[2], "!"), strings.Contains(match[2], "*"); strings.Contains(match[2], "?") {
						f.initial = nil
					}
					at(url).fields[match[1]] = f
				}
			default:
				url = strings.Fields(line)[0]
				at(url).readHeading(line)
			}
		}
	}
	for url := range all { // what describes entries is no collection
		if all[path.Dir(url)] != nil {
			defer delete(all, url)
		}
	}
	return all
})

func (d *described) readHeading(line string) {
	for _, match := range tableField.FindAllStringSubmatch(line, -1) {
		if match[1] == "module" {
			d.module = match[3]
		} else {
			d.builtIn = strings.Split(match[3], ",")
		}
	}
}

func fieldOf(spec string, entries func() fields) field {
	if spec == "" {
		return text("")
	}
	inner := spec[1:max(len(spec)-1, 1)]
	name, initial, _ := strings.Cut(spec[1:], ":")
	switch spec[0] {
	case '~':
		return numberOr(spec[1:], "indefinite", "immediate", "pass-through", "mimic", "auto", spec[1:])
	case '"':
		return text(unquoted(spec))
	case '$':
		return secret()
	case '?':
		return flag(spec == "?true")
	case '@':
		f := reference(name)
		f.initial = initial
		return f
	case '%':
		return namedField(name, unquoted(initial))
	case '{', '<':
		return entryList(entries(), strings.TrimPrefix(inner, "@"), spec[0] == '<')
	case '[':
		if space, refers := strings.CutPrefix(inner, "@"); refers {
			return listOf(space == gtmRules || space == rules || path.Base(space) == "peer", reference(space))
		}
		f := words()
		f.initial = strings.FieldsFunc(inner, func(r rune) bool { return r == ',' })
		return f
	}
	if n, ok := toInt(spec); ok {
		return number(n)
	}
	if opposite[spec] != "" {
		return oneOf(spec, opposite[spec])
	}
	if strings.Contains(spec, "|") {
		return oneOf(strings.Split(spec, "|")...)
	}
	return text(spec)
}

func unquoted(text string) string {
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}

func namedField(parser, initial string) field {
	switch parser {
	case "destination":
		f := monitorDestination()
		f.initial = cmp.Or(initial, "*:*")
		return f
	case "host":
		return text("*")
	case "probe":
		return monitorText(initial)
	case "monitors":
		return gtmMonitorRule(initial)
	case "metadata":
		return metadata()
	case "variables":
		return variables()
	case "address":
		f := ipAddress()
		f.fixed = false
		return f
	case "network":
		return networkAddress()
	case "services":
		return allowedServices()
	case "translation":
		f := text(none)
		f.parse = func(_ *edit, raw any) (any, error) { return cmp.Or(fmt.Sprint(raw), none), nil }
		return f
	}
	panic("bigiptest: the table names the unknown parser " + parser)
}
