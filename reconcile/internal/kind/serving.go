package kind

import (
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Serving is an object's part in carrying traffic. reconcile.Serving documents it.
type Serving struct {
	Address  string
	Ports    []string
	TLS      []ident.ID
	Backends []Backend
	Endpoint bool
}

// Backend is one place to which an object sends traffic.
type Backend struct {
	Member   string
	ID       ident.ID
	Disabled bool
}

// Certificate is a reconcile.Certificate.
type Certificate struct {
	Subject             string
	Names               []string
	NotBefore, NotAfter time.Time
}

func (c Certificate) String() string {
	text := c.Subject
	if len(c.Names) > 0 {
		text += ", for " + lists.Abridge(c.Names, ", ")
	}
	if !c.NotAfter.IsZero() {
		text += ", expires " + c.NotAfter.UTC().Format(time.DateOnly)
	}
	return printable.Text(strings.TrimPrefix(text, ", "))
}

// Covers reports whether the certificate is good for name, which may be a wildcard.
func (c Certificate) Covers(name string) bool {
	_, domain, _ := strings.Cut(name, ".")
	return slices.ContainsFunc(c.Names, func(own string) bool {
		return strings.EqualFold(own, name) || strings.EqualFold(own, "*."+domain)
	})
}

// Health is spelled as reconcile.Health spells it.
type Health string

// The states of health.
const (
	HealthUnknown Health = ""
	HealthPending Health = "pending"
	HealthUp      Health = "up"
	HealthDown    Health = "down"
)

// Stats is how one object, or one of its members, is doing.
type Stats struct {
	Key, Member string
	Health      Health
	Reason      string
	Connections *int
}

// Pool is a reconcile.Pool.
type Pool struct {
	Field               string
	Drain               func(pool any, member string, drained bool) any
	Health, Connections bool
	ByMember            bool
}

// CanDrain is false where the device has no such state for the pool's member.
func (k *Kind) CanDrain(pool any, member string) bool {
	return k.Pool.Drain != nil && len(k.Schema.Compare(k.Pool.Drain(pool, member, false), k.Pool.Drain(pool, member, true))) > 0
}
