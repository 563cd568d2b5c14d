package resource

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

const (
	namedExpression = "policyexpression"
	// importDirectory holds the files that an import calls local.
	importDirectory = "/var/tmp"
)

var (
	// lookups gives the kinds whose names a function of the policy language takes.
	lookups = func() map[string][]string {
		functions := map[string][]string{
			"MAP_STRING": {"policystringmap"}, "IS_STRINGMAP_KEY": {"policystringmap"}, "MAP_STRING_DEFAULT_TO": {"policystringmap"},
			"HTTP_CALLOUT": {"policyhttpcallout"}, "NON_BLOCKING_HTTP_CALLOUT": {"policyhttpcallout"},
			"URLSET_MATCHES_ANY": {"policyurlset"}, "GET_URLSET_METADATA": {"policyurlset"},
			"CHECK_LIMIT": {"nslimitidentifier"}, "STREAM": {"streamidentifier"}, "PATSET": {"policypatset"}, "DATASET": {"policydataset"},
		}
		for stem := range strings.FieldsSeq("CONTAINS EQUALS STARTSWITH ENDSWITH SUBSTR BEFORE_STR AFTER_STR") {
			functions[stem+"_ANY"] = []string{"policypatset", "policydataset"}
			functions[stem+"_INDEX"] = functions[stem+"_ANY"]
		}
		return functions
	}()
	expressionKinds = strings.Fields("policypatset policydataset policystringmap policyhttpcallout policyurlset nslimitidentifier streamidentifier nsvariable " + namedExpression)
	// prefixes start an expression of the language's own, and name no object.
	prefixes = strings.Fields(`HTTP CLIENT SERVER SYS TRUE FALSE NONE URL TEXT TARGET DNS SIP MYSQL MSSQL ORACLE RADIUS DIAMETER ANALYTICS AAA ICA CONNECTION
		SUBSCRIBER MQTT SMPP REQ RES NS_TRUE NS_FALSE GET POST PUT HEAD DELETE IGNORECASE NOIGNORECASE CONTAINS NOTCONTAINS EXISTS NOTEXISTS`)

	// token is a string, a regular or XPath expression, or a word with the sign before it.
	token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:re|xp)(?:/[^/]*/|#[^#]*#|![^!]*!|~[^~]*~|%[^%]*%|\|[^|]*\||@[^@]*@|\$[^$]*\$|\^[^^]*\^)|[.$]?\w+`)
)

// namesIn lists the objects that an expression may name.
func namesIn(expression string) (names []reconcile.ID) {
	var taking []string
	for _, t := range token.FindAllString(expression, -1) {
		kinds, name := taking, strings.Trim(t, `"'`)
		switch taking = lookups[strings.ToUpper(strings.TrimPrefix(t, "."))]; {
		case taking != nil, t[0] == '.', t[0] == '(':
			kinds = nil
		case kinds != nil, name != t:
		case t[0] == '$':
			kinds, name = []string{"nsvariable"}, t[1:]
		case t[0] > '9' && !containsFold(prefixes, t):
			kinds = []string{namedExpression}
		}
		for _, kind := range kinds {
			names = append(names, reconcile.ID{Kind: kind, Key: name})
		}
	}
	return names
}

// usedKinds gives the kinds that a field can name without being a reference.
func usedKinds(f *codec.Field) []string {
	switch {
	case f.Has("expression"):
		return expressionKinds
	case f.Has("file"), f.Has("source"):
		return []string{api.FileResource}
	case f.Has("uses"):
		return strings.Split(f.Word("uses"), "|")
	}
	return nil
}

func (r *Resource) mayUse(fs fields) (kinds []string) {
	for _, f := range fs {
		kinds = append(append(kinds, usedKinds(f)...), r.mayUse(fields(f.Children))...)
	}
	return slices.DeleteFunc(kinds, func(kind string) bool { return !r.Has(kind) })
}

func (r *Resource) uses(object reconcile.Object) (used []reconcile.ID) {
	if r.Uses != nil {
		used = r.Uses(object)
	}
	r.walk(object, func(f *codec.Field, value reflect.Value) {
		kinds := usedKinds(f)
		if value.IsZero() || !slices.ContainsFunc(kinds, r.Has) {
			return
		}
		name := fmt.Sprint(value)
		if f.Has("expression") {
			used = append(used, namesIn(name)...)
			return
		}
		if local, isFile := strings.CutPrefix(name, "local:"); isFile && f.Has("source") {
			name = path.Join(importDirectory, local)
		} else if f.Has("file") && !path.IsAbs(name) {
			name = path.Join(f.Word("file"), name)
		}
		for _, kind := range kinds {
			used = append(used, reconcile.ID{Kind: kind, Key: name})
		}
	})
	return slices.DeleteFunc(used, func(id reconcile.ID) bool { return !r.Has(id.Kind) || id.Key == "" || id == object.ObjectID() })
}

// keptInUse matches the kinds that the appliance's list of errors shows it will not delete
// while anything uses them, and servers, whose delete looks first.
var keptInUse = regexp.MustCompile(`(action|policy|policy64|profile)$|^(server|lbmonitor|sslcertkey|sslcipher|sslfipskey|nslimitidentifier|streamidentifier|streamselector|appflowcollector)$`)
