package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var goTypes = map[string]string{"text": "string", "int": "int", "float": "float64", "bool": "bool", "texts": "[]string", "ints": "[]int"}

// boolWords are the pairs of values that make a field a bool.
var boolWords = [][2]string{{"ENABLED", "DISABLED"}, {"ON", "OFF"}, {"YES", "NO"}, {"ENABLE", "DISABLE"}}

// member is a field of a Go struct.
type member struct {
	goName, goType, json string
	trueup, nitro        []string
	// alias is NITRO's name for a field that is called name here.
	alias string
	// initial is the default tag, if the default is known.
	initial *string
}

func (m member) String() string {
	tags := []string{fmt.Sprintf(`json:"%s,omitempty"`, m.json)}
	for _, tag := range [][2]string{{"trueup", strings.Join(m.trueup, ",")}, {"nitro", strings.Join(m.nitro, ",")}, {"alias", m.alias}} {
		if tag[1] != "" {
			tags = append(tags, fmt.Sprintf("%s:%q", tag[0], tag[1]))
		}
	}
	if m.initial != nil {
		tags = append(tags, fmt.Sprintf("default:%q", *m.initial))
	}
	return fmt.Sprintf("%s %s `%s`", m.goName, m.goType, strings.Join(tags, " "))
}

// role is how a field stands in its struct.
type role struct {
	// class is a word of the trueup tag, or empty for mutable.
	class string
	// named is true for the key that is called name.
	named bool
	// element is true in a binding, which has no update of its own.
	element bool
	// selects is true if a delete repeats it.
	selects bool
	// later is true if only an update takes it.
	later bool
	// cautious makes a reference a use, which blocks nothing that worked without it.
	cautious bool
}

func (a *area) member(owner string, f *field, is role) member {
	m := member{goName: f.goName, json: f.name}
	if f.has("secret") {
		is.class = map[bool]string{true: "createonly", false: "writeonly"}[is.class == "immutable" && !is.element]
	} else if f.has("writeonly") {
		is.class = "writeonly"
	} else if f.has("createonly") {
		is.class = "createonly"
	}
	wire := cmp.Or(f.words["wire"], f.name)
	if is.named {
		if m.json = "name"; f.name != "name" {
			m.alias = f.name
		}
		if f.typ == "text" && (is.element || strings.Contains(f.name, "name") && !f.has("domain") || strings.HasSuffix(owner, "Binding")) {
			m.goName = "Name"
		}
	}
	m.tag(&m.trueup, is.class != "", is.class)
	m.tag(&m.trueup, f.has("required") && (!is.named || is.element), "required")
	m.tag(&m.nitro, wire != m.json, "name="+wire)
	a.chooseType(owner, f, is, &m)
	a.refer(f, is, &m)
	m.spell(f, is)
	m.initial = m.defaultOf(f, is)
	return m
}

func (*member) tag(to *[]string, wanted bool, word string) {
	if wanted && !slices.Contains(*to, word) {
		*to = append(*to, word)
	}
}

// chooseType makes a pointer of whatever has a zero that means something.
func (a *area) chooseType(owner string, f *field, is role, m *member) {
	m.goType = goTypes[f.typ]
	values := strings.Split(f.words["values"], "|")
	pair := slices.IndexFunc(boolWords, func(pair [2]string) bool {
		return len(values) == 2 && slices.Contains(values, pair[0]) && slices.Contains(values, pair[1])
	})
	switch list := strings.HasPrefix(m.goType, "[]"); {
	case pair == 0 && (f.name == "state" || f.name == "monstate"):
		m.goType = a.root("State")
	case pair >= 0 && !list && is.class != "key":
		m.goType, m.nitro = "bool", append(m.nitro, "bool="+boolWords[pair][0]+"/"+boolWords[pair][1])
	case f.name == "servicetype" && f.has("values"):
		m.goType = a.root("ServiceType")
	case f.has("values") && strings.HasPrefix(f.typ, "text"):
		m.goType = strings.TrimSuffix(m.goType, "string") + a.enumeration(owner, f.goName, values)
	case f.has("unit") && is.class != "key":
		m.goType = "time.Duration"
		m.tag(&m.nitro, f.words["unit"] != "1s", "unit="+f.words["unit"])
	}
	clearable := m.goType == "string" && is.class == "" && f.takenBy('n') && !f.has("required")
	zeroIsNoValue := f.has("required") && f.has("range") && !strings.HasPrefix(f.words["range"], "0")
	if is.class != "key" && !zeroIsNoValue && (clearable || slices.Contains([]string{"bool", "int", "float64", "time.Duration"}, m.goType)) {
		m.goType = "*" + m.goType
	}
	m.tag(&m.trueup, strings.HasPrefix(m.goType, "[]") && is.class == "" && !f.has("required"), "optional")
}

func (a *area) refer(f *field, is role, m *member) {
	kinds, text := a.table.kindsNamed(cmp.Or(f.words["ref"], f.words["soft"])), strings.HasSuffix(m.goType, "string")
	switch {
	case kinds == "", is.class == "key" && !is.element && !f.has("bound"):
	case is.cautious || !text:
		m.tag(&m.trueup, text, "fold")
		m.nitro = append(m.nitro, "uses="+kinds)
	default:
		m.trueup = append(m.trueup, "fold", "ref="+kinds)
		m.tag(&m.trueup, !f.has("ref"), "dangling")
		m.tag(&m.trueup, m.goType == "string" && is.class == "" && !f.has("required"), "optional")
	}
}

// spell passes the table's words on to the tags.
func (m *member) spell(f *field, is role) {
	for _, word := range []string{"secret", "fold", "assigned"} {
		m.tag(&m.trueup, f.has(word), word)
	}
	for _, word := range []string{"read", "range", "default", "blank", "needs", "only", "file", "switch"} {
		m.tag(&m.nitro, f.has(word), word+"="+f.words[word])
	}
	for _, word := range []string{"address", "domain", "send", "switches", "listed", "repeated", "inargs", "inpath", "output", "source"} {
		m.tag(&m.nitro, f.has(word), word)
	}
	switch usual := f.words["usual"]; {
	case usual == "" || f.has("blank") || f.has("default") || f.has("required") || f.has("secret") || f.has("switches"):
	case is.class == "key":
		m.tag(&m.nitro, f.typ == "text" || usual != "0", "blank="+usual)
	case !is.element:
		m.nitro = append(m.nitro, "usual="+usual)
	}
	m.tag(&m.nitro, f.has("expression") && f.typ == "text", "expression")
	m.tag(&m.nitro, f.has("nounset") || is.class == "" && !is.element && !f.takenBy('n') && !f.has("switches"), "nounset")
	m.tag(&m.nitro, is.selects, "selects")
	m.tag(&m.nitro, is.later, "later")
	m.tag(&m.nitro, is.class == "key" && f.typ == "int" && (f.has("required") || is.named), "send")
	if is.class == "key" && f.typ == "int" { // zero is a value, which required would refuse
		m.trueup = slices.DeleteFunc(m.trueup, func(word string) bool { return word == "required" })
	}
}
