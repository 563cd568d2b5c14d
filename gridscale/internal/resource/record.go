package resource

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// A record is a firewall template without rules that no interface uses, with a text in
// its labels. gridscale has no conditional write, so each text gets a record of its own,
// and two writers never touch the same one.
const (
	recordKind   = "firewall"
	ledgerPrefix = "trueup-ledger-"
	leasePrefix  = "trueup-lease-"
	// leaseMark comes before a lease's text, so that labels can spell it as they do a mark.
	leaseMark = "trueup:lease:"
)

// IsRecord tells a firewall that is the ledger's or a lease's by its name.
func IsRecord(name string) bool {
	const idLength = 16
	for _, prefix := range []string{ledgerPrefix, leasePrefix} {
		if id, ok := strings.CutPrefix(name, prefix); ok && len(id) == idLength {
			return true
		}
	}
	return false
}

// Records keeps a project's ledger and leases.
type Records struct{ api.Client }

type record struct {
	uuid, name string
	text       reconcile.Mark
}

func (r Records) read(ctx context.Context, reading *reconcile.Reading, prefix string) (records []record, date func() (time.Time, error), err error) {
	list, err := r.ListDated(ctx, reading, api.Collection(recordKind), recordKind)
	for _, object := range list.Objects {
		if name := codec.TextAt(object, fieldName); IsRecord(name) && strings.HasPrefix(name, prefix) {
			_, text, _ := readLabels(object) // without a text it is still there to be removed
			records = append(records, record{api.UUID(object), name, text})
		}
	}
	return records, list.Date, err
}

// add returns once the record can be read.
func (r Records) add(ctx context.Context, name string, text reconcile.Mark) error {
	var made codec.Object
	body := codec.Object{fieldName: name, fieldLabels: reconcile.MarkLabels(text), "rules": codec.Object{}}
	reply, err := r.Do(ctx, rest.Request{Method: http.MethodPost, Path: api.Collection(recordKind), Body: body, Into: &made})
	if err == nil {
		err = r.Follow(ctx, reply)
	}
	if err != nil {
		return err
	}
	return r.Await(ctx, rest.Wait{For: name}, func(ctx context.Context) (bool, error) {
		_, err := r.Get(ctx, api.Path(recordKind, api.UUID(made)), recordKind)
		if errors.Is(err, reconcile.ErrNotFound) {
			return false, nil
		}
		return err == nil, err
	})
}

// remove takes every record of the name, since a lost reply can leave two.
func (r Records) remove(ctx context.Context, records []record, name string) error {
	for _, one := range records {
		if one.name != name {
			continue
		}
		if err := r.Write(ctx, http.MethodDelete, api.Path(recordKind, one.uuid), nil); err != nil && !errors.Is(err, reconcile.ErrNotFound) {
			return err
		}
	}
	return nil
}

// Ledger costs a run that lists the firewalls no request of its own.
func (r Records) Ledger() *reconcile.Ledger {
	return &reconcile.Ledger{
		Read: func(ctx context.Context, request reconcile.ListRequest) (marks []reconcile.Mark, _ error) {
			records, _, err := r.read(ctx, request.Reading, ledgerPrefix)
			for _, one := range records {
				if one.name == ledgerName(one.text) {
					marks = append(marks, one.text)
				}
			}
			return marks, err
		},
		Write: r.writeLedger,
	}
}

func ledgerName(mark reconcile.Mark) string {
	sum := sha256.Sum256([]byte(mark))
	return fmt.Sprintf("%s%x", ledgerPrefix, sum[:8])
}

func (r Records) writeLedger(ctx context.Context, request reconcile.LedgerRequest) error {
	records, _, err := r.read(ctx, nil, ledgerPrefix)
	if err != nil {
		return err
	}
	held := map[reconcile.Mark]bool{}
	for _, one := range records {
		held[one.text] = true
	}
	for _, mark := range request.Add {
		if held[mark] {
			continue
		}
		if err := r.add(ctx, ledgerName(mark), mark); err != nil {
			return err
		}
	}
	for _, mark := range request.Remove {
		if err := r.remove(ctx, records, ledgerName(mark)); err != nil {
			return err
		}
	}
	return nil
}

// Leases is for [reconcile.DriverSpec].
func (r Records) Leases() *reconcile.Leases {
	return &reconcile.Leases{
		List: r.listLeases,
		Add: func(ctx context.Context, lease reconcile.LeaseRecord) error {
			return r.add(ctx, leasePrefix+lease.ID, reconcile.Mark(leaseMark+lease.Text))
		},
		Remove: func(ctx context.Context, lease reconcile.LeaseRecord) error {
			records, _, err := r.read(ctx, nil, leasePrefix)
			return errors.Join(err, r.remove(ctx, records, leasePrefix+lease.ID))
		},
	}
}

func (r Records) listLeases(ctx context.Context) (list reconcile.LeaseList, err error) {
	records, date, err := r.read(ctx, nil, leasePrefix)
	if err != nil {
		return list, err
	}
	for _, one := range records {
		list.Records = append(list.Records, reconcile.LeaseRecord{ID: one.name[len(leasePrefix):], Text: strings.TrimPrefix(string(one.text), leaseMark)})
	}
	list.Now, err = date()
	return list, err
}
