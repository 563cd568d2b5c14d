package bigiptest

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxRecordBytes = 65520

// keyed is a list of entries with unique names, stored in order of name.
func keyed(label string, parse func(e *edit, entry props) (props, error)) field {
	return field{initial: []props{}, parse: func(e *edit, raw any) (any, error) {
		entries, err := toEntries(raw)
		if err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		for i := range entries {
			if entries[i], err = parse(e, entries[i]); err != nil {
				return nil, err
			}
			name := entries[i].text("name")
			if seen[name] {
				return nil, exists(label, e.next.path+" "+name)
			}
			seen[name] = true
		}
		slices.SortFunc(entries, func(a, b props) int { return cmp.Compare(a.text("name"), b.text("name")) })
		return entries, nil
	}}
}

func metadata() field {
	return keyed("metadata", func(e *edit, entry props) (props, error) {
		persist, err := oneOf("true", "false").parse(e, cmp.Or(entry["persist"], any("true")))
		value, isText := entry["value"].(string)
		if !isText && entry["value"] != nil {
			value = encode(entry["value"])
		}
		return withoutUnset(props{"name": entry["name"], "value": value, "persist": persist}), err
	})
}

func records() field {
	f := keyed("class string item", parseRecord)
	f.show = shuffled[props]
	return f
}

func parseRecord(e *edit, entry props) (props, error) {
	data := entry.text("data")
	if len(data) > maxRecordBytes {
		return nil, refuse("01070712", "Max string size exceeded during update of attribute:data type:class_value_item max:%d received:%d", maxRecordBytes, len(data))
	}
	if len(data) > 1 && data[0] == '"' && data[len(data)-1] == '"' {
		data = data[1 : len(data)-1]
	}
	name, ok := recordKey(cmp.Or(e.body.text("type"), e.text("type")), entry.text("name"))
	if !ok {
		return nil, invalidValue("name", entry["name"])
	}
	return props{"name": name, "data": data}, nil
}

func recordKey(groupType, name string) (string, bool) {
	switch groupType {
	case "integer":
		n, err := strconv.ParseInt(name, 10, 64)
		return strconv.FormatInt(n, 10), err == nil
	case "ip":
		host, bits, hasBits := strings.Cut(name, "/")
		a, ok := parseAddress(host, 0)
		if !hasBits {
			bits = strconv.Itoa(a.ip.BitLen())
		}
		prefix, err := netip.ParsePrefix(a.ip.String() + "/" + bits)
		a.ip = prefix.Masked().Addr()
		return a.literal() + "/" + bits, ok && err == nil
	}
	return name, true
}

func showRecords(v view, _ *object, reply props) {
	if list := get[[]props](reply, "records"); v.Behavior.AddBackslashes {
		for i, record := range list {
			list[i] = props{"name": record["name"], "data": addBackslashes(record.text("data"))}
		}
	}
}

var (
	listOptions = regexp.MustCompile(`(?s)^\s*(records|metadata)\s+(add|modify|delete)\s*\{(.*)\}\s*$`)
	tmshWord    = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|[{}]|[^\s{}]+`)
	tmshEscape  = regexp.MustCompile(`(?s)\\(.)`)
)

// applyOptions turns tmsh words that edit list entries into the whole new list, in body.
func (d *device) applyOptions(o *object, options string, body props) error {
	match := listOptions.FindStringSubmatch(options)
	if match == nil || o.kind.fields[match[1]].parse == nil || match[1] == "metadata" && d.Behavior.RefuseMetadataOptions {
		return malformed("Syntax Error: %q is not a valid option", options)
	}
	name, verb := match[1], match[2]
	edits, ok := parseEntryEdits(tmshWord.FindAllString(match[3], -1))
	if !ok {
		return malformed("Syntax Error: incomplete command %q", options)
	}
	var list []any
	if err := json.Unmarshal([]byte(encode(d.value(o, name))), &list); err != nil {
		return err
	}
	label := name
	if name == "records" {
		label = "class string item"
		for _, item := range list { // they are parsed again, which eats a pair of quotes
			record, _ := item.(map[string]any)
			if data := props(record).text("data"); strings.Contains(data, `"`) {
				record["data"] = `"` + data + `"`
			}
		}
	}
	for _, edit := range edits {
		key, _ := recordKey(o.props.text("type"), props(edit).text("name"))
		at := slices.IndexFunc(list, func(item any) bool {
			entry, _ := item.(map[string]any)
			return entry["name"] == key
		})
		switch {
		case verb == "add":
			list = append(list, edit)
		case at < 0:
			return notFound(label, o.path+" "+key)
		case verb == "modify":
			list[at] = edit
		default:
			list = slices.Delete(list, at, at+1)
		}
	}
	body[name] = list
	return nil
}

// parseEntryEdits reads `k { data v } k2 ...`.
func parseEntryEdits(words []string) (entries []map[string]any, ok bool) {
	unquote := func(word string) string {
		if len(word) > 1 && word[0] == '"' {
			return tmshEscape.ReplaceAllString(word[1:len(word)-1], "$1")
		}
		return word
	}
	for len(words) > 0 {
		entry := map[string]any{"name": unquote(words[0])}
		entries, words = append(entries, entry), words[1:]
		if len(words) == 0 || words[0] != "{" {
			continue
		}
		end := slices.Index(words, "}")
		if end%2 != 1 {
			return nil, false
		}
		for i := 1; i < end; i += 2 {
			entry[words[i]] = unquote(words[i+1])
		}
		words = words[end+1:]
	}
	return entries, len(entries) > 0
}
