package bigiptest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var quorumRule = regexp.MustCompile(`^min (\d+) of (?:\{(.+)\}|([^{}]+))$`)

// monitorRule is the monitor field of a node, pool or member.
func monitorRule(initial string) field {
	f := respelled(initial, func(e *edit, rule string) (string, error) { return parseMonitorRuleIn(e, monitors, rule) })
	f.show = func(v view, _ *object, value any) any {
		if rule, _ := value.(string); v.Behavior.MonitorTrailingSpace && rule[0] == '/' {
			return rule + " "
		}
		return value
	}
	return f
}

func parseMonitorRuleIn(e *edit, space, rule string) (string, error) {
	rule = strings.Join(strings.Fields(rule), " ")
	if rule == inherited && e.next.kind.space != pools {
		return rule, nil
	}
	names := strings.Split(rule, " and ")
	quorum := quorumRule.FindStringSubmatch(rule)
	if quorum != nil {
		names = strings.Fields(quorum[2] + quorum[3])
	}
	for i, name := range names {
		if !validName().MatchString(name) {
			return "", errInvalid
		}
		names[i] = e.qualify(space, name)
	}
	if quorum == nil {
		return strings.Join(names, " and "), nil
	}
	if n, _ := strconv.Atoi(quorum[1]); n < 1 || n > len(names) || quorum[2] != "" && e.Behavior.RefuseMonitorBraces {
		return "", errInvalid
	}
	return fmt.Sprintf("min %s of { %s }", quorum[1], strings.Join(names, " ")), nil
}

func referToMonitors(e *edit) error {
	if e.text("monitor") == "" && e.next.kind.space != pools {
		e.next.props["monitor"] = inherited
	}
	e.refer(monitors, monitorsIn(e.text("monitor"))...)
	return nil
}

func monitorsIn(rule string) []string {
	return slices.DeleteFunc(strings.Fields(rule), func(word string) bool { return word[0] != '/' || word == "/Common/none" })
}

var escapedPair = regexp.MustCompile(`(?s)\\.|[?\r\n]`)

// monitorText is a send or receive string, whose backslashes are text.
func monitorText(initial string) field {
	return respelled(initial, func(e *edit, text string) (string, error) {
		if strings.Contains(escapedPair.ReplaceAllString(text, ""), `"`) {
			return "", refuse("01070642", `Monitor %s parameter contains unescaped " escape with backslash.`, e.next.path)
		}
		if e.Behavior.AddBackslashes {
			text = escapedPair.ReplaceAllStringFunc(text, strings.NewReplacer(`\?`, `\?`, "?", `\?`, "\r", `\r`, "\n", `\n`).Replace)
		}
		return text, nil
	})
}

const (
	rawValues      = "apiRawValues"
	variablePrefix = "userDefined "
)

// variables are user-defined values. As in tmsh, one stays until it is set to none.
func variables() field {
	return field{parse: func(e *edit, raw any) (any, error) {
		sent, ok := raw.(map[string]any)
		if !ok {
			return nil, errInvalid
		}
		stored := props{}
		maps.Copy(stored, get[props](e.next.props, rawValues))
		maps.Copy(stored, sent)
		maps.DeleteFunc(stored, func(name string, value any) bool { return value == none || !strings.HasPrefix(name, variablePrefix) })
		if len(stored) == 0 {
			return nil, nil
		}
		return stored, nil
	}}
}

func monitorDestination() field {
	return respelled("*:*", func(_ *edit, text string) (string, error) {
		if port, ok := strings.CutPrefix(text, "*."); ok && (port == "*" || validPort(port)) {
			return text, nil
		}
		host, port, ok := splitPort(text)
		a, isIP := parseAddress(host, 0)
		if !ok || !validPort(port) || !isIP && host != "*" {
			return "", errInvalid
		}
		if isIP {
			host = a.literal()
		}
		if port == "0" {
			port = "*"
		}
		return host + portSeparator(host) + port, nil
	})
}

func prepareMonitor(e *edit) error {
	o := e.next
	if e.old == nil && !e.Behavior.MonitorsFollowParent {
		o.props = e.effective(o)
	}
	if e.old == nil {
		return nil
	}
	was, _ := e.value(e.old, "destination").(string)
	now := e.text("destination")
	if strings.HasPrefix(was, "*") == strings.HasPrefix(now, "*") && strings.HasSuffix(was, "*") == strings.HasSuffix(now, "*") {
		return nil
	}
	for user := range e.users[o.id()] {
		if user.space != o.kind.space {
			return refuse("01070082", "Cannot modify the address type of monitor %s.", o.path)
		}
	}
	return nil
}
