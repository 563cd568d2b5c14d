package reconcile_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// The kinds of an in-memory vendor, which between them use every engine feature.

type host struct {
	Name     string `json:"name" trueup:"key"`
	Address  string `json:"address,omitempty"`
	Zone     string `json:"zone,omitempty" trueup:"immutable"`
	Comment  string `json:"comment,omitempty"`
	Password string `json:"password,omitempty" trueup:"writeonly,secret"`
	Health   string `json:"health,omitempty" trueup:"readonly"`
}

type check struct {
	Name     string        `json:"name" trueup:"key"`
	Type     string        `json:"type,omitempty" trueup:"immutable,required"`
	Interval time.Duration `json:"interval,omitempty"`
}

type cert struct {
	Name    string `json:"name" trueup:"key"`
	Content string `json:"content,omitempty" trueup:"immutable"`
}

type member struct {
	Host   string `json:"host" trueup:"key,ref=host"`
	Weight int    `json:"weight,omitempty"`
}

type pool struct {
	Name     string   `json:"name" trueup:"key"`
	Protocol string   `json:"protocol,omitempty" trueup:"immutable"`
	Members  []member `json:"members,omitempty"`
	Check    string   `json:"check,omitempty" trueup:"ref=check"`
	Backup   string   `json:"backup,omitempty" trueup:"ref=pool"`
	Script   string   `json:"script,omitempty"`
}

type front struct {
	Name  string   `json:"name" trueup:"key"`
	Pool  string   `json:"pool,omitempty" trueup:"immutable,ref=pool"`
	Certs []string `json:"certs,omitempty" trueup:"required,ref=cert"`
}

type disk struct {
	Key   string `json:"key,omitempty" trueup:"key"`
	UUID  string `json:"uuid,omitempty" trueup:"id"`
	Name  string `json:"name"`
	Size  int    `json:"size,omitempty" trueup:"conditional"`
	Type  string `json:"type,omitempty" trueup:"immutable"`
	Image string `json:"image,omitempty" trueup:"createonly"`
}

type machine struct {
	Name   string          `json:"name" trueup:"key"`
	Disks  []string        `json:"disks,omitempty" trueup:"ref=disk"`
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged"`
	Front  string          `json:"front,omitempty" trueup:"conditional,ref=front"`
	Cert   string          `json:"cert,omitempty" trueup:"ref=cert"`
	Token  string          `json:"token,omitempty" trueup:"secret"`
}

func id(kind, key string) reconcile.ID { return reconcile.ID{Kind: kind, Key: key} }

func (o host) ObjectID() reconcile.ID    { return id("host", o.Name) }
func (o check) ObjectID() reconcile.ID   { return id("check", o.Name) }
func (o cert) ObjectID() reconcile.ID    { return id("cert", o.Name) }
func (o pool) ObjectID() reconcile.ID    { return id("pool", o.Name) }
func (o front) ObjectID() reconcile.ID   { return id("front", o.Name) }
func (o machine) ObjectID() reconcile.ID { return id("machine", o.Name) }

func (o disk) ObjectID() reconcile.ID {
	if o.Key != "" {
		return id("disk", o.Key)
	}
	return id("disk", o.Name)
}

type record struct {
	object reconcile.Object
	mark   reconcile.Mark
}

// device refuses dangling references, deletes of what is in use, two hosts on one
// address, two machines on one disk, and changes to immutable fields.
type device struct {
	mu      sync.Mutex
	records map[reconcile.ID]record
	ledger  []reconcile.Mark
	serial  int
	calls   []string
	// intercept may fail a call, before the device sees it or after.
	intercept func(call string, carryOut func() error) error
}

var errRefused = errors.New("refused")

func newDevice() *device { return &device{records: map[reconcile.ID]record{}} }

func (d *device) copy() *device {
	return &device{records: maps.Clone(d.records), ledger: slices.Clone(d.ledger), serial: d.serial}
}

func (d *device) call(name string, do func() error) error {
	locked := func() error {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.calls = append(d.calls, name)
		return do()
	}
	if d.intercept != nil {
		return d.intercept(name, locked)
	}
	return locked()
}

func isRead(call string) bool {
	return strings.HasPrefix(call, "list ") || strings.HasPrefix(call, "get ")
}

// writes returns the writes since it was last called.
func (d *device) writes() []string {
	writes := slices.DeleteFunc(d.calls, isRead)
	d.calls = nil
	if len(writes) == 0 {
		return nil
	}
	return writes
}

func place(object reconcile.Object) reconcile.ID {
	if o, ok := object.(disk); ok {
		return id("disk", o.UUID)
	}
	return object.ObjectID()
}

func needs(object reconcile.Object) (ids []reconcile.ID) {
	add := func(kind string, keys ...string) {
		for _, key := range keys {
			if key != "" {
				ids = append(ids, id(kind, key))
			}
		}
	}
	switch o := object.(type) {
	case pool:
		add("check", o.Check)
		add("pool", o.Backup)
		for _, m := range o.Members {
			add("host", m.Host)
		}
	case front:
		add("pool", o.Pool)
		add("cert", o.Certs...)
	case machine:
		add("disk", o.Disks...)
		add("front", o.Front)
		add("cert", o.Cert)
	}
	return ids
}

func fixed(object reconcile.Object) string {
	switch o := object.(type) {
	case host:
		return o.Zone
	case check:
		return o.Type
	case cert:
		return o.Content
	case pool:
		return o.Protocol
	case front:
		return o.Pool
	case disk:
		return o.Type
	}
	return ""
}

func (d *device) store(object reconcile.Object, mark reconcile.Mark) error {
	for _, needed := range needs(object) {
		if _, ok := d.records[needed]; !ok {
			return fmt.Errorf("%s: %w", needed, reconcile.ErrNotFound)
		}
	}
	switch o := object.(type) {
	case host:
		for _, other := range d.records {
			if h, ok := other.object.(host); ok && h.Name != o.Name && h.Address == o.Address && o.Address != "" {
				return fmt.Errorf("address: %w", reconcile.ErrExists)
			}
		}
		o.Password, o.Health = "", "up"
		object = o
	case machine:
		for _, other := range d.records {
			if m, ok := other.object.(machine); ok && m.Name != o.Name && slices.ContainsFunc(m.Disks, func(uuid string) bool { return slices.Contains(o.Disks, uuid) }) {
				return fmt.Errorf("disk: %w", reconcile.ErrInUse)
			}
		}
	case front:
		if len(o.Certs) == 0 {
			return errRefused
		}
	case disk:
		o.Key, o.Image = "", ""
		object = o
	case pool:
		o.Members = slices.Clone(o.Members)
		for i := range o.Members {
			o.Members[i].Weight = max(o.Members[i].Weight, 1)
		}
		object = o
	}
	d.records[place(object)] = record{object, mark}
	return nil
}

// put makes or edits objects by hand.
func (d *device) put(objects ...reconcile.Object) {
	for _, object := range objects {
		if o, ok := object.(disk); ok && o.UUID == "" {
			d.serial++
			o.UUID = fmt.Sprint("uuid-", d.serial)
			object = o
		}
		if err := d.store(object, d.records[place(object)].mark); err != nil {
			panic(err)
		}
	}
}

// snapshot has names in place of assigned ids.
func (d *device) snapshot() map[string]string {
	all := map[string]string{}
	for at, r := range d.records {
		switch o := r.object.(type) {
		case disk:
			o.UUID, at.Key = "", o.Name
			r.object = o
		case machine:
			o.Disks = slices.Clone(o.Disks)
			for i, uuid := range o.Disks {
				o.Disks[i] = d.records[id("disk", uuid)].object.(disk).Name
			}
			slices.Sort(o.Disks)
			r.object = o
		}
		text, _ := json.Marshal(r.object)
		all[at.String()] += string(text) + string(r.mark)
	}
	for _, mark := range d.ledger {
		all["ledger "+string(mark)] = ""
	}
	return all
}

func specOf[T reconcile.Object](d *device) reconcile.KindSpec[T] {
	var zero T
	kind := zero.ObjectID().Kind
	label := func(object T) string { return object.ObjectID().String() }
	return reconcile.KindSpec[T]{
		List: func(context.Context, reconcile.ListRequest) (all []reconcile.Found[T], err error) {
			err = d.call("list "+kind, func() error {
				for _, r := range d.records {
					if object, ok := r.object.(T); ok {
						all = append(all, reconcile.Found[T]{Object: object, Mark: r.mark, BuiltIn: object.ObjectID().Key == "builtin"})
					}
				}
				return nil
			})
			return all, err
		},
		Get: func(_ context.Context, r reconcile.GetRequest[T]) (found reconcile.Found[T], err error) {
			at := id(kind, r.Key)
			if r.ID != "" {
				at.Key = r.ID
			}
			err = d.call("get "+at.String(), func() error {
				stored, ok := d.records[at]
				if !ok {
					return reconcile.ErrNotFound
				}
				found = reconcile.Found[T]{Object: stored.object.(T), Mark: stored.mark, BuiltIn: at.Key == "builtin"}
				return nil
			})
			return found, err
		},
		Create: func(_ context.Context, r reconcile.CreateRequest[T]) error {
			var uuid string
			err := d.call("create "+label(r.Object), func() error {
				var object reconcile.Object = r.Object
				if o, ok := object.(disk); ok {
					d.serial++
					o.UUID = fmt.Sprint("uuid-", d.serial)
					object, uuid = o, o.UUID
				}
				if _, taken := d.records[place(object)]; taken {
					return reconcile.ErrExists
				}
				if fixed(object) == "bad" {
					return errRefused
				}
				return d.store(object, r.Mark)
			})
			if err == nil {
				r.Assigned(uuid)
			}
			return err
		},
		Update: func(_ context.Context, r reconcile.UpdateRequest[T]) error {
			call := "update " + label(r.Desired)
			for _, difference := range r.Differences {
				call += fmt.Sprintf(" %s:%s", difference.Edit, difference.Path)
			}
			if r.MarkChanged {
				call += " mark"
			}
			return d.call(call, func() error {
				old, ok := d.records[place(r.Desired)]
				if !ok {
					return reconcile.ErrNotFound
				}
				if fixed(old.object) != fixed(r.Desired) || kind == "cert" {
					return errRefused
				}
				return d.store(r.Desired, r.Mark)
			})
		},
		Delete: func(_ context.Context, r reconcile.DeleteRequest[T]) error {
			return d.call("delete "+label(r.Current), func() error {
				at := place(r.Current)
				if _, ok := d.records[at]; !ok {
					return reconcile.ErrNotFound
				}
				for user, other := range d.records {
					if user != at && slices.Contains(needs(other.object), at) {
						return reconcile.ErrInUse
					}
				}
				delete(d.records, at)
				return nil
			})
		},
	}
}

// spec describes the device to the engine; tests adjust it before they connect.
func (d *device) spec() reconcile.DriverSpec {
	hosts, checks, certs, disks := specOf[host](d), specOf[check](d), specOf[cert](d), specOf[disk](d)
	hosts.UniqueKeys = func(h host) []string {
		if h.Address == "" {
			return nil
		}
		return []string{"address " + h.Address}
	}
	hosts.Validate = func(h host) error {
		if strings.Contains(h.Name, "/") {
			return reconcile.Invalid("name", "holds a slash")
		}
		return nil
	}
	checks.Marks = reconcile.MarkInLedger
	certs.Marks = reconcile.MarkAtCreate
	certs.StandIn = func(r reconcile.StandInRequest[cert]) cert { return cert{Name: r.Name, Content: r.Object.Content} }
	disks.DeleteRisk = func(disk) reconcile.Permission { return reconcile.DataLoss }
	disks.Effect = func(c reconcile.FieldChange[disk]) reconcile.Effect {
		if c.New.Size < c.Old.Size {
			return reconcile.Effect{Risk: reconcile.DataLoss, Reason: "shrinks"}
		}
		return reconcile.Effect{Impossible: c.New.Size > 1000}
	}
	disks.Prepare = func(_ context.Context, r reconcile.ResolveRequest[disk]) (disk, error) {
		if r.Object.Image == "withdrawn" {
			return r.Object, reconcile.Invalid("image", "no such image")
		}
		return r.Object, nil
	}
	machines := specOf[machine](d)
	machines.UniqueKeys = func(m machine) (keys []string) {
		for _, name := range m.Disks {
			keys = append(keys, "disk "+name)
		}
		return keys
	}
	machines.Effect = func(c reconcile.FieldChange[machine]) reconcile.Effect {
		return reconcile.Effect{Risk: map[string]reconcile.Permission{"wipes": reconcile.DataLoss, "stops": reconcile.Downtime}[c.New.Front]}
	}
	return reconcile.DriverSpec{
		Name: "memory", RetryDelay: time.Nanosecond,
		Kinds: []reconcile.Kind{
			reconcile.NewKind(hosts), reconcile.NewKind(checks), reconcile.NewKind(certs), reconcile.NewKind(specOf[pool](d)),
			reconcile.NewKind(specOf[front](d)), reconcile.NewKind(disks), reconcile.NewKind(machines),
		},
		Ledger: &reconcile.Ledger{Read: d.readLedger, Write: d.writeLedger},
	}
}

func (d *device) readLedger(context.Context, reconcile.ListRequest) (marks []reconcile.Mark, err error) {
	err = d.call("list ledger", func() error { marks = slices.Clone(d.ledger); return nil })
	return marks, err
}

func (d *device) writeLedger(_ context.Context, r reconcile.LedgerRequest) error {
	for _, mark := range r.Add {
		if err := d.call("ledger +"+string(mark), func() error { d.ledger = append(d.ledger, mark); return nil }); err != nil {
			return err
		}
	}
	for _, mark := range r.Remove {
		err := d.call("ledger -"+string(mark), func() error {
			d.ledger = slices.DeleteFunc(d.ledger, func(m reconcile.Mark) bool { return m == mark })
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *device) as(owner string, allow reconcile.Permission) reconcile.Reconciler {
	return reconcile.Reconciler{Target: reconcile.NewDriver(d.spec()), Owner: owner, Allow: allow}
}

type objects = []reconcile.Object
