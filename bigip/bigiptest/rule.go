package bigiptest

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	httpEvent    = regexp.MustCompile(`\bwhen\s+(HTTP_\w+)`)
	ruleComment  = regexp.MustCompile(`(?m)^\s*#.*$`)
	tclEscape    = regexp.MustCompile(`(?s)\\.`)
	tclString    = regexp.MustCompile(`"[^"\n]*"`)
	ruleStart    = regexp.MustCompile(`^\s*(?:$|(?:when|proc|priority|timing|nodelete)\s)`)
	namedPool    = regexp.MustCompile(`(?m)(?:^|[{;])\s*pool[ \t]+([\w/][\w./-]*)[ \t]*(?:$|[\r;}]|member\b)`)
	namedGroup   = regexp.MustCompile(`\s(?:equals|eq|contains|starts_with|ends_with)\s+([\w/][\w./-]*)\s*\]`)
	classCommand = regexp.MustCompile(`\[class\s+match\s(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\]`)
	namedRule    = regexp.MustCompile(`(?m)(?:^|[\[{;])\s*call\s+([\w/][\w./-]*)::`)
)

// ruleCode gives an iRule without its comments, escapes and quoted strings.
func ruleCode(o *object) string {
	code := tclEscape.ReplaceAllString(ruleComment.ReplaceAllString(o.props.text("apiAnonymous"), ""), " ")
	return tclString.ReplaceAllString(code, `""`)
}

// compileRule checks an iRule's outline and finds the objects that it names.
// It is no Tcl parser: it does not know the commands.
func compileRule(e *edit) error {
	o := e.next
	source := strings.TrimSpace(e.text("apiAnonymous"))
	o.props["apiAnonymous"] = source
	if e.Behavior.RefuseNonASCIIRules && strings.ContainsFunc(source, func(r rune) bool { return r > unicode.MaxASCII }) {
		return refuse("01070151", "Rule [%s] error: the text holds a character outside ASCII", o.path)
	}
	// Inside braces, Tcl counts the braces of strings and comments too.
	depth := 0
	for line := range strings.Lines(tclEscape.ReplaceAllString(source, "")) {
		if depth > 0 || !ruleComment.MatchString(line) {
			depth += strings.Count(line, "{") - strings.Count(line, "}")
		}
	}
	code := ruleCode(o)
	if depth != 0 {
		return refuse("01070151", "Rule [%s] error: %[1]s:1: error: [parse error: missing close-brace]", o.path)
	}
	if !ruleStart.MatchString(code) {
		return refuse("01070151", "Rule [%s] error: %[1]s:1: error: [command is not valid in the current scope]", o.path)
	}
	referTo := func(space string, pattern *regexp.Regexp, code string) {
		for _, match := range pattern.FindAllStringSubmatch(code, -1) {
			if name := e.qualify(space, match[1]); space != rules || name != o.path {
				e.refer(space, name)
			}
		}
	}
	referTo(rules, namedRule, code)
	if !e.Behavior.UncheckedRuleNames {
		referTo(pools, namedPool, code)
		referTo(dataGroups, namedGroup, strings.Join(classCommand.FindAllString(code, -1), "\n"))
	}
	return nil
}
