package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
	"github.com/trueup/trueup/reconcile/internal/write"
)

func kindOf(target Target, t reflect.Type) (*Driver, *kind.Kind, error) {
	d, err := driverOf(target)
	if err != nil {
		return nil, nil, err
	}
	k := d.device.KindOf(t)
	if k == nil {
		return nil, nil, Invalid("", "%v is not a kind of %s", t, d.spec.Name)
	}
	return d, k, nil
}

// read answers one query, with nothing read before it.
func (d *Driver) read(ctx context.Context, reading *Reading, q actual.Query, wanted *desired.Set) (*actual.Snapshot, error) {
	snapshot := actual.New(d.device)
	replies, err := snapshot.Read(ctx, reading, q)
	if errors.Is(err, ErrFailover) {
		reading.replies.Clear()
		replies, err = snapshot.Read(ctx, reading, q)
	}
	if err != nil {
		return nil, publicError(err)
	}
	snapshot.Update(replies, wanted)
	return snapshot, nil
}

func listAll(ctx context.Context, target Target, t reflect.Type) ([]any, error) {
	d, k, err := kindOf(target, t)
	if err != nil {
		return nil, err
	}
	snapshot, err := d.read(ctx, new(Reading), actual.Query{Kinds: []*kind.Kind{k}}, new(desired.Set))
	if err != nil {
		return nil, err
	}
	return lists.Map(snapshot.OfKind(k), func(o *actual.Object) any { return o.Value }), nil
}

// objectWithKey reads the device only where a key is made of several fields.
func objectWithKey(ctx context.Context, target Target, t reflect.Type, key string) (Object, error) {
	d, k, err := kindOf(target, t)
	if err != nil {
		return nil, err
	}
	if named := k.Named(key); named != nil && k.IDField == nil && (!k.HasCompoundKey() || k.IDOf(named).Key == key) {
		return named.(Object), nil
	}
	_, found, err := d.find(ctx, actual.Query{}, ID{k.Name, key})
	if err != nil {
		return nil, err
	}
	return found[0].Value.(Object), nil
}

// call is one object as a collection has found it.
type call struct {
	write.Target
	want     *desired.Object
	snapshot *actual.Snapshot
	reading  *Reading
	writer   *write.Writer
}

// open reads object. Unless whole is set, only its key has to be valid.
func (d *Driver) open(ctx context.Context, object Object, whole bool) (*call, error) {
	object = Unwrap(object)
	k := d.device.KindOf(reflect.TypeOf(object))
	if k != nil && k.AssignedID(object) != "" && object.ObjectID().Key == "" {
		object = k.KeyField.WithText(object, k.AssignedID(object)).(Object)
	}
	wanted := d.declare(object)
	if len(wanted.All) == 0 || whole && len(wanted.Faults) > 0 || wanted.All[0].ID.Key == "" {
		return nil, secretsOf(wanted).redact(wanted.Faults.Err())
	}
	reading := new(Reading)
	snapshot, err := d.read(ctx, reading, actual.Query{Objects: []ident.ID{wanted.All[0].ID}}, wanted)
	if err == nil && whole {
		wanted, err = wanted.Resolve(ctx, d.device, reading)
		err = secretsOf(wanted).redact(errors.Join(err, wanted.Faults.Err()))
	}
	if err != nil {
		return nil, err
	}
	want := wanted.All[0]
	c := &call{
		Target: write.Target{Kind: k, ID: want.ID, Folded: want.Folded, Before: snapshot.Get(want.Folded)},
		want:   want.With(snapshot.Keys().InPlaceOfIDs(d.device, k, want.Value)), snapshot: snapshot, reading: reading, writer: write.New(snapshot),
	}
	if c.Before != nil {
		c.Mark = c.Before.Mark
	}
	return c, nil
}

func (c *call) mustExist() error {
	if duplicates := c.snapshot.Duplicates(c.Folded); duplicates != nil {
		return &InputError{ID: ID(c.ID), Err: fmt.Errorf("several objects match: %s; give the id of the one that is meant", lists.Text(duplicates))}
	}
	if id := c.Kind.AssignedID(c.want.Value); c.Before == nil || id != "" && id != c.Before.AssignedID() {
		return fmt.Errorf("%s: %w", c.ID, ErrNotFound)
	}
	return nil
}

func (c *call) create(ctx context.Context) error {
	value, err := c.want.Prepare(ctx, c.reading)
	if err != nil {
		return err
	}
	c.Mark, c.Before = "", nil
	return c.writer.SendCreates(ctx, []write.Create{{Target: c.Target, Value: value}})[0]
}

func (c *call) update(ctx context.Context) error {
	if err := c.mustExist(); err != nil {
		return err
	}
	drift := c.want.Drift(c.Before.Value)
	if !drift.InPlace() {
		fields := drift.Names(func(e schema.Effect) bool { return e.Replace || e.Impossible })
		return &InputError{ID(c.ID), fields, errors.New("cannot change in place")}
	}
	return c.writer.Update(ctx, []write.Update{{Target: c.Target, Goal: c.want.Goal, Declared: c.want.Value, Resets: drift.Resets(), Resend: c.want.Resent()}})[0]
}

func (c *call) modify(ctx context.Context, d *Driver, edit func(Object) (Object, error)) (err error) {
	if err = c.mustExist(); err != nil {
		return err
	}
	want, err := d.edited(c.Before, edit)
	if err != nil {
		return err
	}
	wanted, err := new(desired.Set).With(d.device, []*desired.Object{want}).Resolve(ctx, d.device, c.reading)
	if err = errors.Join(err, wanted.Faults.Err()); err != nil {
		return err
	}
	c.want = wanted.All[0].With(c.snapshot.Keys().InPlaceOfIDs(d.device, c.Kind, wanted.All[0].Value))
	return c.update(ctx)
}

// delete keeps the object's ledger entry until a read shows it gone.
func (c *call) delete(ctx context.Context) error {
	if err := c.mustExist(); err != nil {
		return err
	}
	if err := c.writer.Delete(ctx, []write.Target{c.Target})[0]; err != nil || !c.writer.HasEntry(c.Folded) {
		return err
	}
	if now, err := c.await(ctx, false); err != nil || now != nil {
		return cmp.Or(err, fmt.Errorf("%w: %s is still there", ErrNotConverged, c.ID))
	}
	return c.writer.Forget(ctx, []write.Target{c.Target})
}

// await reads the object until it exists, or does not, allowing for reads that lag.
func (c *call) await(ctx context.Context, exists bool) (*actual.Object, error) {
	now, err := c.writer.Reread(ctx, c.Target)
	for attempt := 0; (now != nil) != exists && err == nil && attempt < kind.Retries; attempt++ {
		now, err = c.writer.RereadLater(ctx, c.Target, time.Now(), attempt)
	}
	return now, err
}

// callOptions say whether all of the object has to be valid, and whether it is read back.
type callOptions struct{ whole, readBack bool }

// callOnce runs do in its turn.
func callOnce(ctx context.Context, target Target, object Object, options callOptions, do func(*call, context.Context) error) (found any, err error) {
	d, k, err := kindOf(target, reflect.TypeOf(Unwrap(object)))
	if err != nil {
		return nil, err
	}
	if k.ReadOnly() {
		return nil, Invalid("", "a %s can only be read", k.Name)
	}
	if d.device.Writers == 1 {
		unlock, err := d.lock(ctx, alone)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	c, err := d.open(ctx, object, options.whole)
	if err != nil {
		return nil, err
	}
	if c.Before != nil && (c.Before.Found.BuiltIn || c.Before.Found.OutOfScope) {
		why, _ := c.Before.WhyNotOurs("")
		return nil, &InputError{ID: ID(c.ID), Err: errors.New(why)}
	}
	if err = d.beginWrites(ctx); err == nil {
		defer func() { err = errors.Join(err, d.afterWrites(ctx)) }()
		err = do(c, ctx)
	}
	if err != nil || !options.readBack {
		return nil, secretsOf(&desired.Set{All: []*desired.Object{c.want}}, c.Before).redact(err)
	}
	now, err := c.await(ctx, true)
	if now == nil {
		return nil, fmt.Errorf("%s was written, but cannot be read back: %w", c.ID, cmp.Or(err, ErrNotConverged))
	}
	return now.Value, nil
}
