package netscaler

import (
	"context"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const defaultPersistenceTimeout = 2 * time.Minute

// frontend is what the two kinds of virtual server have in common.
type frontend struct {
	name, address, backup string
	serviceType           ServiceType
	port, addresses, td   int
	persistence           Persistence
	timeout               *time.Duration
}

type vserver interface {
	reconcile.Object
	frontend() frontend
}

func (f frontend) addressable() bool { return f.address != "" && f.address != NoAddress }

func vserverSpec[T vserver](r *resource[T]) reconcile.KindSpec[T] {
	r.check = func(v T, found *faults) { v.frontend().check(found) }
	r.amendCreate = func(s *script, v T, body row) {
		f := v.frontend()
		if f.address != "" {
			body["port"] = f.port // required beside an address, even as zero
		}
		if f.timeout != nil && *f.timeout != defaultPersistenceTimeout {
			// A create can accept the timeout and drop it. An update keeps it.
			again := r.pick(v, func(field *wireField) bool { return field.wire == "timeout" || field.wire == "persistencetype" })
			s.call(stageSettle, "", set(r.kind, r.identity(v).with(again)))
		}
	}

	spec := r.spec()
	spec.Prepare = func(_ context.Context, request reconcile.ResolveRequest[T]) (T, error) {
		if f := request.Object.frontend(); f.port != 0 && !f.addressable() {
			return request.Object, reconcile.Invalid("ipv46", "is required beside a port")
		}
		return request.Object, nil
	}
	spec.Effect = func(c reconcile.FieldChange[T]) reconcile.Effect {
		return addressEffect(c.Old.frontend(), c.New.frontend())
	}
	spec.UniqueKeys = func(v T) []string { return v.frontend().uniqueKeys() }
	return spec
}

func (f frontend) check(found *faults) {
	found.when(f.addressable() && f.port == 0, "port", "is required beside an address")
	found.when(strings.EqualFold(f.backup, f.name), "backupvserver", "cannot be the virtual server itself")
	anyTimeout := f.persistence == "" || f.persistence == PersistenceNone || f.persistence == PersistenceCookieInsert
	found.when(f.timeout != nil && *f.timeout < defaultPersistenceTimeout && !anyTimeout,
		"timeout", "must be at least %s for persistence by %s", defaultPersistenceTimeout, f.persistence)
}

func addressEffect(from, to frontend) reconcile.Effect {
	switch {
	case from.addressable() != to.addressable():
		return reconcile.Effect{Replace: true, Reason: "the port comes and goes with the address"}
	case from.addresses > 1:
		return reconcile.Effect{Replace: true, Reason: "a range of addresses cannot move"}
	}
	return reconcile.Effect{}
}

func (f frontend) uniqueKeys() []string {
	keys := []string{sharedName("virtual server", f.name)}
	if f.addressable() {
		keys = append(keys, inDomain("address "+net.JoinHostPort(f.address, strconv.Itoa(f.port)), f.td))
	}
	return keys
}
