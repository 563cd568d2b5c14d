package plan

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Objects of a kind with successors are never replaced. A change makes the next of a
// line, under another key; then it is an ordinary create, update of the referrers, and
// prune. Nothing records the line: it is told by the keys.

// generationPattern is the end of a successor's key.
var generationPattern = regexp.MustCompile(`^(.+)-v([1-9][0-9]{0,8})-[0-9a-f]{4}$`)

// generationSuffix has a checksum, so that no name of the caller's is taken for one.
func generationSuffix(first ident.ID, n int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%d", first.Kind, first.Key, n))
	return fmt.Sprintf("-v%d-%x", n, sum[:2])
}

type generation struct {
	*actual.Object
	n int
}

// succession rewrites the desired objects in terms of the keys that are on the device.
type succession struct {
	Input
	Options
	// byStem files the successors on the device by their keys without the suffix.
	byStem map[ident.ID][]generation
	// current gives the key that a declared one stands for.
	current map[ident.ID]string
}

// lineKinds lists the kinds with successors that the desired objects are or can name.
func lineKinds(in Input) (kinds []*kind.Kind) {
	device := in.Snapshot.Device
	for _, k := range device.Kinds {
		if k.HasSuccessors() && slices.ContainsFunc(in.Desired.All, func(o *desired.Object) bool {
			return o.Kind == k || o.Present() && slices.Contains(o.Kind.Targets, k.Name)
		}) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

func withSuccessors(in Input, options Options, kinds []*kind.Kind) *desired.Set {
	if len(kinds) == 0 {
		return in.Desired
	}
	s := succession{in, options, map[ident.ID][]generation{}, map[ident.ID]string{}}
	for _, k := range kinds {
		for _, o := range in.Snapshot.OfKind(k) {
			if m := generationPattern.FindStringSubmatch(o.Folded.Key); m != nil && in.Desired.Get(o.Folded) == nil {
				n, _ := strconv.Atoi(m[2]) // the pattern has checked it
				stem := ident.ID{Kind: k.Name, Key: m[1]}
				s.byStem[stem] = append(s.byStem[stem], generation{o, n})
			}
		}
	}
	var objects []*desired.Object
	for _, o := range in.Desired.All {
		if o.Kind.Successor == nil || o.Faulty {
			objects = append(objects, o)
		} else {
			objects = append(objects, s.place(o)...)
		}
	}
	for i, o := range objects {
		objects[i] = s.repoint(o)
	}
	return in.Desired.Instead(in.Snapshot.Device, objects)
}

// line lists what exists of an object and its successors, the latest first.
func (s succession) line(first ident.ID) (line []generation) {
	if o := s.Snapshot.Get(first); o != nil {
		line = append(line, generation{o, 1})
	}
	for end := range len(first.Key) { // a long name is cut short to make room
		for _, g := range s.byStem[ident.ID{Kind: first.Kind, Key: first.Key[:end+1]}] {
			if strings.HasSuffix(g.Folded.Key, generationSuffix(first, g.n)) {
				line = append(line, g)
			}
		}
	}
	slices.SortFunc(line, func(a, b generation) int { return b.n - a.n })
	return line
}

func (s succession) as(o *desired.Object, n int) *desired.Object {
	if n == 1 {
		return o
	}
	next := o.With(o.Kind.Successor(o.Value, generationSuffix(o.Folded, n)))
	next.ID, next.DeclaredAs = o.Kind.IDOf(next.Value), o.Folded
	next.Folded = s.Snapshot.Device.Fold(next.ID)
	return next
}

// place gives o under the key that it should have, and the rest of its line as dropped.
func (s succession) place(o *desired.Object) []*desired.Object {
	line := s.line(o.Folded)
	if len(line) == 0 {
		return []*desired.Object{o}
	}
	if o.Absent {
		return lists.Map(line, func(g generation) *desired.Object { return s.as(o, g.n) })
	}
	objects := []*desired.Object{s.choose(o, line)}
	s.current[o.Folded] = objects[0].ID.Key
	for _, g := range line {
		if g.Folded != objects[0].Folded && g.Ownership(s.Owner).Ours() {
			objects = append(objects, &desired.Object{ID: g.ID, Folded: g.Folded, Kind: g.Kind, Value: g.Value, Absent: true, Superseded: true})
		}
	}
	return objects
}

// choose takes the latest that needs no replace, or else a new one. Where a replace
// would be refused it takes the latest, so that the plan says why.
func (s succession) choose(o *desired.Object, line []generation) *desired.Object {
	for _, g := range line {
		if same := s.as(o, g.n); !same.Drift(g.Value).Effect().Replace {
			return same
		}
	}
	latest := line[0]
	why, lift := latest.WhyNotOurs(s.Owner)
	takesOver := (s.Allow | o.Allow).Has(permit.TakeOver) && (why == "" || lift == permit.TakeOver)
	if o.Retain || len(o.Ignore) > 0 || !takesOver && (why != "" || latest.Record.Keep) {
		return s.as(o, latest.n)
	}
	next := s.as(o, latest.n+1)
	fields := o.Drift(latest.Value).Names(func(effect schema.Effect) bool { return effect.Replace })
	next.Reason = fmt.Sprintf("succeeds %s, since %s cannot change", latest, fields)
	return next
}

// keyFor also covers a line that is referred to but not listed.
func (s succession) keyFor(id ident.ID) string {
	folded := s.Snapshot.Device.Fold(id)
	if key, listed := s.current[folded]; listed {
		return key
	}
	if k := s.Snapshot.Device.Kind(id.Kind); k != nil && k.Successor != nil && s.Desired.Get(folded) == nil {
		if line := s.line(folded); len(line) > 0 {
			return line[0].ID.Key
		}
	}
	return id.Key
}

func (s succession) repoint(o *desired.Object) *desired.Object {
	device := s.Snapshot.Device
	hasLines := func(name string) bool { return device.Kind(name) != nil && device.Kind(name).Successor != nil }
	if !o.Present() || o.Implied || len(o.After) == 0 && !slices.ContainsFunc(o.Kind.Targets, hasLines) {
		return o
	}
	next := o.With(o.Kind.Schema.RewriteReferences(o.Value, func(f *schema.Field, key string) string {
		for _, name := range lists.Filter(f.References, hasLines) {
			key = s.keyFor(ident.ID{Kind: name, Key: key})
		}
		return key
	}))
	next.After = lists.Map(o.After, func(id ident.ID) ident.ID {
		if hasLines(id.Kind) && s.Desired.Get(device.Fold(id)) == nil && len(s.line(device.Fold(id))) == 0 {
			id = device.Kind(id.Kind).CanonicalID(id.Key)
		}
		return ident.ID{Kind: id.Kind, Key: s.keyFor(id)}
	})
	return next
}
