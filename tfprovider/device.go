package tfprovider

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/reconcile"
)

// device turns Terraform's calls, which come in parallel and know one resource each, into
// partial runs. It lasts for one plan or one apply, as the provider's process does.
type device struct {
	// open connects on first use: a vendor without settings is no fault unless it is needed.
	open       func() error
	client     reconcile.Target
	kinds      map[string]reconcile.Kind
	reconciler reconcile.Reconciler
	reads      *reads
	saves      *saves
	// turn is held during a run or a save.
	turn chan struct{}

	mu sync.Mutex
	declarations
	endings
	queue    []*write
	applying bool
}

// leaseWait is how long a write waits for another machine's lease.
const leaseWait = 10 * time.Minute

func newDevice(s settings, allow reconcile.Permission, connect func() (reconcile.Target, error)) *device {
	d := &device{turn: make(chan struct{}, 1), declarations: newDeclarations(), endings: newEndings()}
	d.open = sync.OnceValue(func() error {
		client, err := connect()
		if err != nil {
			return err
		}
		// Reattach is safe here: if a run is cut off, the next refresh shows the referrer's drift.
		d.reconciler = reconcile.Reconciler{Target: client, Owner: s.Owner, Allow: allow, Partial: true, Reattach: true, GuardOutages: s.GuardOutages}
		if s.Lease {
			d.reconciler.Lease = &reconcile.Lease{Wait: leaseWait}
		}
		d.kinds = map[string]reconcile.Kind{}
		for _, k := range client.Driver().Kinds() {
			d.kinds[k.Name()] = k
		}
		d.reads, d.saves = newReads(d.reconciler), newSaves(client, s.Save, d.inTurn)
		d.mu.Lock()
		defer d.mu.Unlock()
		d.client = client
		return nil
	})
	return d
}

func (d *device) isApplying() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.applying
}

// beginApplying ends the sharing of lists, which a write would make stale.
func (d *device) beginApplying() {
	d.reads.stopSharing()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.applying = true
}

// inTurn calls work while nothing else in this process, or on this machine, writes.
func (d *device) inTurn(ctx context.Context, work func() error) error {
	select {
	case d.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-d.turn }()
	return d.locked(ctx, work)
}

// locked keeps other processes off the device: each alias of a provider is one.
func (d *device) locked(ctx context.Context, work func() error) error {
	if lockable, ok := d.client.(devicelock.Device); ok {
		release, err := devicelock.Acquire(ctx, lockable, devicelock.Options{Purpose: "a Terraform provider, owner " + d.reconciler.Owner})
		if err != nil {
			return err
		}
		defer release()
	}
	return work()
}

// as returns the reconciler for an owner. Ending ctx stops its applies gently.
func (d *device) as(ctx context.Context, owner string) reconcile.Reconciler {
	r := d.reconciler
	r.Owner, r.Stop = owner, ctx.Done()
	return r
}

// carryOut applies a plan. The caller has the turn.
func (d *device) carryOut(ctx context.Context, r reconcile.Reconciler, plan *reconcile.Plan) (*reconcile.Result, error) {
	if len(plan.Changes()) > 0 {
		d.saves.owe()
	}
	return r.Apply(context.WithoutCancel(ctx), plan)
}

// transfer moves an object, or entries in it, to another owner. The caller has the turn.
func (d *device) transfer(ctx context.Context, id reconcile.ID, from, to string) error {
	r := d.as(ctx, from)
	plan, err := r.PlanTransfer(ctx, to, id)
	if err != nil || len(plan.Changes()) == 0 { // there is nothing of the former owner's
		return ignoreNotFound(err)
	}
	_, err = d.carryOut(ctx, r, plan)
	return err
}

func (d *device) transferInTurn(ctx context.Context, id reconcile.ID, from, to string) error {
	d.beginApplying()
	return d.inTurn(ctx, func() error {
		defer d.saves.schedule()
		return d.transfer(ctx, id, from, to)
	})
}

func ignoreNotFound(err error) error {
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil
	}
	return err
}

// derivedOwner names a part of what the owner has. All such names share a prefix.
func (d *device) derivedOwner(part string) string { return d.ownerPrefix() + digest(part, 5) }

func (d *device) ownerPrefix() string {
	return fmt.Sprintf("%.22s-%s-", d.reconciler.Owner, digest(d.reconciler.Owner, 3))
}

// isOurs reports whether name is the owner's, or derived from it.
func (d *device) isOurs(name string) bool {
	return name == d.reconciler.Owner || strings.HasPrefix(name, d.ownerPrefix())
}

func digest(text string, bytes int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:bytes])
}

// foldedID is the same for all spellings of an object's key.
func foldedID(target reconcile.Target, object reconcile.Object) reconcile.ID {
	return fold(target, reconcile.Identify(target, object))
}

func fold(target reconcile.Target, id reconcile.ID) reconcile.ID {
	if target.Driver().FoldsKeys() {
		id.Key = strings.ToLower(id.Key)
	}
	return id
}

// close also logs out, since an appliance allows only so many logins.
func (d *device) close() (err error) {
	d.mu.Lock()
	client, applying := d.client, d.applying
	d.mu.Unlock()
	if ctx := context.Background(); applying {
		err = d.inTurn(ctx, func() error { return errors.Join(d.settle(ctx), d.saves.flush(ctx)) })
	}
	if closer, ok := client.(io.Closer); ok {
		err = errors.Join(err, closer.Close())
	}
	return err
}
