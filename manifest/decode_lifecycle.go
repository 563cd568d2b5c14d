package manifest

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

var lifecycleKeys = []string{"absent", "retain", "ignore", "resend", "allow", "after", "reset", "contribute", "renamedFrom", "rollout"}

func (r *reader) lifecycle(n *yaml.Node, l *layout, object reconcile.Object) reconcile.Object {
	var lifecycle reconcile.Lifecycle
	entries, _ := r.entries(n, lifecycleKey, "a mapping such as {retain: true}")
	for e := range untilFull(r, entries) {
		switch path := lifecycleKey + "." + e.key.Value; e.key.Value {
		case "absent":
			lifecycle.Absent = r.isOn(e.value, path)
		case "retain":
			lifecycle.Retain = r.isOn(e.value, path)
		case "contribute":
			lifecycle.Contribute = r.isOn(e.value, path)
		case "ignore":
			lifecycle.Ignore = r.fieldNames(e.value, path, l)
		case "resend":
			lifecycle.Resend = r.fieldNames(e.value, path, l)
		case "reset":
			lifecycle.Reset = r.fieldNames(e.value, path, l)
		case "allow":
			for _, element := range r.oneOrMore(e.value, path) {
				var permission reconcile.Permission
				r.scalar(element, keyAt(path), reflect.ValueOf(&permission).Elem())
				lifecycle.Allow |= permission
			}
		case "after":
			r.readAfter(e.value)
		case "renamedFrom":
			if !isNull(e.value) {
				lifecycle.RenamedFrom, _ = r.text(e.value, path)
			}
		case "rollout":
			lifecycle.Rollout = r.rollout(e.value, path)
		default:
			r.fail(e.key, lifecycleKey, unknown("key", e.key.Value, lifecycleKeys))
		}
	}
	if reflect.ValueOf(lifecycle).IsZero() {
		return object
	}
	return reconcile.WithLifecycle(object, lifecycle)
}

// isOn refuses null, which would quietly turn a bare "retain:" into its opposite.
func (r *reader) isOn(n *yaml.Node, path string) (on bool) {
	if isNull(n) {
		r.mismatch(n, path, "true or false")
	} else {
		r.scalar(n, keyAt(path), reflect.ValueOf(&on).Elem())
	}
	return on
}

func (r *reader) oneOrMore(n *yaml.Node, path string) []*yaml.Node {
	switch {
	case isNull(n):
		return nil
	case n.Kind == yaml.SequenceNode:
		return r.elements(n, path)
	}
	return []*yaml.Node{n}
}

// entryKey is the part of a path such as members[w1:80].weight that names one entry.
var entryKey = regexp.MustCompile(`\[.+?\](\.|$)`)

func (r *reader) fieldNames(n *yaml.Node, path string, l *layout) (names []string) {
	valid := l.paths()
	for element := range untilFull(r, r.oneOrMore(n, path)) {
		name, ok := r.text(element, path)
		if field := entryKey.ReplaceAllString(name, "$1"); ok && slices.Contains(valid, field) {
			names = append(names, name)
		} else if ok {
			r.fail(element, path, suggest.Unknown("field", field, valid))
		}
	}
	return names
}

// rollout refuses a blank, which would quietly be no policy at all.
func (r *reader) rollout(n *yaml.Node, path string) *reconcile.RolloutPolicy {
	if isBlank(n) {
		r.fail(n, path, errors.New("is empty; write {} for the usual policy"))
	}
	var policy *rolloutPolicy
	r.value(n, taggedField(reflect.TypeOf(policy), path), reflect.ValueOf(&policy).Elem())
	return (*reconcile.RolloutPolicy)(policy)
}

// rolloutPolicy is [reconcile.RolloutPolicy] with a manifest's keys.
type rolloutPolicy struct {
	Batch       int           `manifest:"batch"`
	MinUp       int           `manifest:"minUp"`
	WaitHealthy time.Duration `manifest:"waitHealthy"`
	Drain       time.Duration `manifest:"drain"`
}
