package reconcile

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Observation is an object as the device has it.
type Observation struct {
	Object Object
	// Owners is empty if the object has no mark that can be read.
	Owners []string
	// Keep is true if the object was adopted or retained.
	Keep bool
	// Contributors have entries in its shared lists. Only [Reconciler.ReadAll] tells them.
	Contributors []string
}

// Read returns the device's copy of object, whoever owns it, or [ErrNotFound].
// Only its key is used. Read does not wait for other runs on the target.
func (r Reconciler) Read(ctx context.Context, object Object) (Observation, error) {
	d, err := driverOf(r.Target)
	if err != nil {
		return Observation{}, err
	}
	call, err := d.open(ctx, object, false)
	if err == nil {
		err = call.mustExist()
	}
	if err != nil {
		return Observation{}, err
	}
	return Observation{call.Before.Value.(Object), call.Before.Record.Owners, call.Before.Record.Keep, nil}, nil
}

// ReadAll is [Reconciler.Read] for every object of one of the target's kinds, by key.
func (r Reconciler) ReadAll(ctx context.Context, of Kind) ([]Observation, error) {
	d, k, err := kindOf(r.Target, of.Type())
	if err != nil {
		return nil, err
	}
	s, err := d.read(ctx, new(Reading), actual.Query{Kinds: []*kind.Kind{k}, Ledger: len(k.Shared) > 0}, new(desired.Set))
	if err != nil {
		return nil, err
	}
	return lists.Map(s.OfKind(k), func(o *actual.Object) Observation {
		return Observation{o.Value.(Object), o.Record.Owners, o.Record.Keep, s.LiveClaims(o).Owners()}
	}), nil
}

type exportingKey struct{}

// Exporting tells a kind's List or Get that it reads for [Reconciler.Export].
func Exporting(ctx context.Context) bool { return ctx.Value(exportingKey{}) != nil }

// ExportOptions narrow an export. The zero value takes everything.
type ExportOptions struct {
	// Kinds names the kinds to take. Some are taken only if they are named.
	Kinds []string
	// Name is a pattern for [path.Match], tried on the whole key and on its part
	// after the last slash.
	Name string
	// Names holds more such patterns. An object is taken if any matches.
	Names []string
	// LeftOut hears of what is not taken though it may be the owner's: an object
	// whose mark is unclear or that is another tool's, and a kind that cannot be read.
	LeftOut func(Note)
	// From takes these objects and all that they use, in place of whole kinds.
	From []ID
	// Pick, if not nil, takes only the objects that it accepts. It sees each as the
	// device has it, whoever owns it, and LeftOut hears of any that cannot be taken.
	Pick func(ID, Object) bool
	// Minimal leaves out what is at its default, for a run under [Reconciler.ResetUnlisted].
	Minimal bool
	// Unexpressed hears of what is set on an exported object and has no field.
	Unexpressed func(Note)
}

// Export returns declarations of what is on the device and is either the owner's
// or nobody's. It leaves out built-in objects, read-only fields and secrets.
// Planning the result gives adoptions and nothing else; but a full run of a
// narrowed export also removes what the owner has beside it.
func (r Reconciler) Export(ctx context.Context, options ExportOptions) ([]Object, error) {
	ctx = context.WithValue(ctx, exportingKey{}, true)
	return locked(ctx, r, beside, func(d *Driver) ([]Object, error) {
		kinds, err := d.exportable(options)
		if err != nil {
			return nil, err
		}
		if len(options.From) > 0 {
			return d.exportFrom(ctx, options, kinds, r.Owner)
		}
		q := actual.Query{Kinds: kinds, Ledger: d.hasSharedLists(kinds), SkipUnreadable: len(options.Kinds) == 0}
		snapshot, err := d.read(ctx, new(Reading), q, new(desired.Set))
		if err == nil && len(kinds) > 0 && !slices.ContainsFunc(kinds, snapshot.Listed) {
			err = snapshot.Unreadable(kinds[0])
		}
		if err == nil {
			_, _, err = snapshot.Ledger()
		}
		if err != nil {
			return nil, fmt.Errorf("reading the device: %w", err)
		}
		return options.take(snapshot, kinds, r.Owner, func(*actual.Object) bool { return true }), nil
	})
}

func (d *Driver) hasSharedLists(kinds []*kind.Kind) bool {
	return d.device.Ledger != nil && slices.ContainsFunc(kinds, func(k *kind.Kind) bool { return len(d.device.Kind(k.Name).Shared) > 0 })
}

// exportFrom follows references through the objects that it can take.
func (d *Driver) exportFrom(ctx context.Context, options ExportOptions, kinds []*kind.Kind, owner string) ([]Object, error) {
	first, chain, err := d.find(ctx, actual.Query{Ledger: d.device.Ledger != nil}, options.From...)
	if err != nil {
		return nil, err
	}
	snapshot, taken := first.snapshot, map[ident.ID]bool{}
	for _, root := range chain {
		if taken[root.Folded] = true; !slices.Contains(kinds, root.Kind) {
			kinds = append(kinds, root.Kind)
		}
		if why, _ := root.WhyNotOurs(owner); !isExported(snapshot, root, owner) && root.Ownership(owner) != mark.Unclear {
			return nil, &InputError{ID: ID(root.ID), Err: errors.New("cannot be exported: it " + why)}
		}
	}
	for len(chain) > 0 {
		q := actual.Query{SkipUnreadable: true}
		for _, o := range chain {
			q.Objects = append(q.Objects, snapshot.Unread(o)...)
		}
		replies, err := snapshot.Read(ctx, first.reading, q)
		if err != nil {
			return nil, fmt.Errorf("reading the device: %w", publicError(err))
		}
		snapshot.Update(replies, new(desired.Set))
		var next []*actual.Object
		for _, o := range chain {
			for _, id := range snapshot.References(snapshot.Get(o.Folded)) {
				if used := snapshot.Get(id); used != nil && !taken[id] && slices.Contains(kinds, used.Kind) && isExported(snapshot, used, owner) {
					taken[id], next = true, append(next, used)
				}
			}
		}
		chain = next
	}
	kinds = lists.Filter(d.device.Kinds, func(k *kind.Kind) bool { return slices.Contains(kinds, k) })
	return options.take(snapshot, kinds, owner, func(o *actual.Object) bool { return taken[o.Folded] }), nil
}

func isExported(snapshot *actual.Snapshot, o *actual.Object, owner string) bool {
	return o.Ownership(owner) == mark.Unowned || o.Ownership(owner).Ours() || len(snapshot.LiveClaims(o).Of(owner)) > 0
}

func (o ExportOptions) take(snapshot *actual.Snapshot, kinds []*kind.Kind, owner string, picked func(*actual.Object) bool) (objects []Object) {
	leaveOut := func(id ident.ID, why string) {
		if o.LeftOut != nil {
			o.LeftOut(Note{ID: ID(id), Text: why})
		}
	}
	copies := map[*actual.Object]ident.ID{}
	for _, id := range snapshot.DuplicateKeys() {
		for _, object := range snapshot.Duplicates(id) {
			copies[object] = id
		}
	}
	for _, k := range kinds {
		// Where a module is missing there is nothing to miss.
		if err := snapshot.Unreadable(k); errors.Is(err, ErrForbidden) {
			leaveOut(ident.ID{}, err.Error())
		}
		for _, object := range lists.Filter(snapshot.OfKind(k), picked) {
			shared, isCopy := copies[object]
			switch ownership := object.Ownership(owner); {
			case o.Pick != nil && !o.Pick(ID(object.ID), copyOf(object.Value)):
			case ownership == mark.Unclear && isCopy && o.matches(shared.Key):
				leaveOut(object.ID, fmt.Sprintf("it is one of %d objects marked with the key %q", len(snapshot.Duplicates(shared)), shared.Key))
			case !o.matches(object.ID.Key):
			case isExported(snapshot, object, owner):
				objects = append(objects, o.declarationFor(snapshot, object, owner))
			case ownership == mark.Unclear, o.Pick != nil:
				why, _ := object.WhyNotOurs(owner)
				leaveOut(object.ID, "it "+why)
			}
		}
	}
	return objects
}

func (d *Driver) exportable(options ExportOptions) ([]*kind.Kind, error) {
	kinds := lists.Filter(d.device.Kinds, func(k *kind.Kind) bool { return !k.ReadOnly() })
	names := lists.Map(kinds, func(k *kind.Kind) string { return k.Name })
	var errs []error
	for _, pattern := range options.patterns() {
		if _, err := path.Match(pattern, ""); err != nil {
			errs = append(errs, Invalid("Name", "%q: %w", pattern, err))
		}
	}
	for _, name := range options.Kinds {
		if !slices.Contains(names, name) {
			errs = append(errs, Invalid("Kinds", "%s has no kind %q; choose from %s", d.spec.Name, name, listChoices(names)))
		}
	}
	return lists.Filter(kinds, func(k *kind.Kind) bool {
		return slices.Contains(options.Kinds, k.Name) || len(options.Kinds) == 0 && !d.device.Kind(k.Name).ExportOnRequest
	}), errors.Join(errs...)
}

func listChoices(names []string) string {
	const most = 24
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

func (o ExportOptions) patterns() []string {
	return lists.Filter(append([]string{o.Name}, o.Names...), func(pattern string) bool { return pattern != "" })
}

func (o ExportOptions) matches(key string) bool {
	patterns := o.patterns()
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
		whole, _ := path.Match(pattern, key)
		last, _ := path.Match(pattern, path.Base(key))
		return whole || last
	})
}
