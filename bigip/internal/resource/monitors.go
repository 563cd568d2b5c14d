package resource

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

var quorumRule = regexp.MustCompile(`(?s)^\s*min\s+(\d{1,9})\s+of\s(.*)$`)

// readMonitorRule takes the monitors or the quorum out of "a and b" or "min 1 of { a b }".
func readMonitorRule(f *codec.Field, raw api.Props) any {
	rule := raw.Text("monitor")
	var quorum any
	if match := quorumRule.FindStringSubmatch(rule); match != nil {
		quorum, rule = match[1], match[2]
	}
	if f.Has("quorum") {
		return quorum
	}
	var monitors []any
	for _, word := range strings.Fields(strings.NewReplacer("{", " ", "}", " ").Replace(rule)) {
		if word != "and" && word != "default" && word != api.None {
			monitors = append(monitors, word)
		}
	}
	return monitors
}

// putMonitorRule leaves out the braces, which some versions refuse. A quorum
// that is not declared may exceed the monitors that remain.
func (b Body) putMonitorRule(list, quorum *codec.Field, v reflect.Value) {
	monitors, needed := list.Of(v).Interface().([]string), codec.ValueOf(quorum.Of(v).Interface().(*int))
	switch {
	case !b.Changed(list.Path, quorum.Path), len(monitors) == 0 && b.Creates():
	case len(monitors) == 0:
		b.Props["monitor"] = list.Word("monitors")
	case needed > 0:
		b.Props["monitor"] = fmt.Sprintf("min %d of %s", min(needed, len(monitors)), strings.Join(monitors, " "))
	default:
		b.Props["monitor"] = strings.Join(monitors, " and ")
	}
}

// checkQuorums is for Resolve, not Validate, which also judges an object that is
// detached from a monitor for a moment.
func checkQuorums(fields codec.Fields, v reflect.Value) (err error) {
	for _, f := range fields {
		if value := codec.OrZero(f.Of(v)); f.Has("quorum") {
			if monitors := tagged(fields, "monitors").Of(v); int(value.Int()) > monitors.Len() && (!monitors.IsNil() || !tagged(fields, "monitors").Optional) {
				err = errors.Join(err, reconcile.Invalid(f.Path, "is %d, but there are %d monitors", value.Int(), monitors.Len()))
			}
		} else if f.Has("sub") {
			for _, entry := range value.Seq2() {
				err = errors.Join(err, checkQuorums(f.Children, entry))
			}
		}
	}
	return err
}

// withColon respells the wildcard of IPv6, as in *.80, which checks the same address.
func withColon(target string) string { return strings.Replace(target, "*.", "*:", 1) }

func canonicalTarget(target string) string {
	at, ok := address.ParseEndpoint(target)
	if at.Host = address.Unique(at.Host); !ok {
		return address.Unique(target)
	} else if at.Port == 0 {
		return at.Host + at.Separator() + "*"
	}
	return at.String()
}

// checkTarget holds a monitor's destination to an address and, for most types, a port.
func checkTarget(f *codec.Field, monitorType, target string) error {
	at, ok := address.ParseEndpoint(withColon(target))
	if slices.Contains(strings.Split(f.Word("target"), "|"), monitorType) && !ok {
		at.Host, ok = target, true
	}
	if _, isAddress := address.Parse(at.Host); !ok || !isAddress && at.Host != "*" {
		return fmt.Errorf("%q is not an address and a port, such as *:8080", target)
	}
	return nil
}

func targetEffect(from, to string) reconcile.Effect {
	if strings.HasPrefix(from, "*") != strings.HasPrefix(to, "*") || strings.HasSuffix(from, "*") != strings.HasSuffix(to, "*") {
		return reconcile.Effect{Replace: true, Reason: "a monitor in use cannot change between * and a fixed value"}
	}
	return reconcile.Effect{}
}

// appliesTo reports whether objects of a type have the field f.
func appliesTo(f *codec.Field, objectType string) bool {
	listed := func(word string) bool { return slices.Contains(strings.Split(f.Word(word), "|"), objectType) }
	return objectType == "" || (!f.Has("only") || listed("only")) && !listed("not")
}

// A monitor's variables are among the properties that iControl REST has no field for.
const (
	rawValues      = "apiRawValues"
	variablePrefix = "userDefined "
)

var variableName = regexp.MustCompile(`^\w[\w.-]*$`)

func variablesOf(raw api.Props) codec.Object {
	variables := codec.Object{}
	for property, value := range raw.Child(rawValues) {
		if name, isVariable := strings.CutPrefix(property, variablePrefix); isVariable {
			variables[name] = value
		}
	}
	return variables
}

// putVariables sets to "none" what is to go, since a variable that is left out stays.
func (b Body) putVariables(variables map[string]*string) {
	values := api.Props{}
	for name := range variablesOf(b.Native) {
		values[variablePrefix+name] = api.None
	}
	for name, value := range variables {
		if value != nil {
			values[variablePrefix+name] = *value
		}
	}
	b.Props[rawValues] = values
}

func checkVariables(v reflect.Value) error {
	for name, value := range v.Interface().(map[string]*string) {
		if !variableName.MatchString(name) {
			return fmt.Errorf("%q is not a valid name: use letters, digits and _ . -", name)
		}
		if value != nil && (*value == "" || *value == api.None) {
			return fmt.Errorf("%s cannot be empty or %q, which the device takes for no variable", name, api.None)
		}
	}
	return nil
}
