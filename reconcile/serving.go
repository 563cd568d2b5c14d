package reconcile

import (
	"crypto/x509"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Serving is an object's part in carrying traffic. By it a plan tells an outage:
// see [Reconciler.GuardOutages].
type Serving struct {
	// Address is where clients reach the object. Only a listener has one.
	Address string
	// Ports is for a listener that has several. To gain one is no outage.
	Ports []string
	// TLS lists its certificates, or the profiles and proxies that lead to them. IDs
	// that do not exist are passed over, so a name can be given with each kind that
	// it may be of. One without a kind stands for TLS that takes no object.
	TLS []ID
	// Backends lists everywhere that it sends traffic.
	Backends []Backend
	// Endpoint is true if it answers by itself, as a redirect does.
	Endpoint bool
}

// Backend is one place to which an object sends traffic.
type Backend struct {
	// Member is the list entry, as [EntryKey] gives it. It is empty for a single
	// reference.
	Member string
	// ID is the object behind it, if any, which has to serve as well. Where its kind
	// is not known, give a Backend for each, with the same Member.
	ID ID
	// Disabled is true if the entry takes no new connections.
	Disabled bool
}

func (s Serving) forStages() kind.Serving {
	backends := lists.Map(s.Backends, func(b Backend) kind.Backend {
		return kind.Backend{Member: b.Member, ID: ident.ID(b.ID), Disabled: b.Disabled}
	})
	return kind.Serving{Address: s.Address, Ports: s.Ports, TLS: stageIDs(s.TLS), Backends: backends, Endpoint: s.Endpoint}
}

// Certificate is what a plan and a status show of a TLS certificate.
type Certificate struct {
	Subject string `json:"subject"`
	// Names are the host names and addresses that it is good for.
	Names []string `json:"names,omitempty"`
	// NotBefore and NotAfter are zero where the device does not tell them.
	NotBefore time.Time `json:"notBefore,omitzero"`
	NotAfter  time.Time `json:"notAfter,omitzero"`
}

// CertificateOf describes a parsed certificate. One without alternative names is
// good for its common name.
func CertificateOf(parsed *x509.Certificate) Certificate {
	names := slices.Clone(parsed.DNSNames)
	for _, address := range parsed.IPAddresses {
		names = append(names, address.String())
	}
	if len(names) == 0 && parsed.Subject.CommonName != "" {
		names = []string{parsed.Subject.CommonName}
	}
	return Certificate{Subject: parsed.Subject.String(), Names: names, NotBefore: parsed.NotBefore, NotAfter: parsed.NotAfter}
}

// String gives the subject, the names and the expiry, safe to print.
func (c Certificate) String() string { return kind.Certificate(c).String() }

// Health is what the device's monitors make of an object or a member.
type Health string

// The states of health.
const (
	// HealthUnknown means that nothing checks it, or that the device does not tell.
	HealthUnknown Health = ""
	// HealthPending means that the first checks are under way.
	HealthPending Health = "pending"
	HealthUp      Health = "up"
	HealthDown    Health = "down"
)

// StatsRequest asks how objects of one kind are doing.
type StatsRequest[T any] struct {
	Objects []T
	Reading *Reading
}

// Stats is how one object, or one of its members, is doing.
type Stats struct {
	// Key is the object's.
	Key string
	// Member is as [EntryKey] gives it, or empty for the object itself.
	Member string
	Health Health
	// Reason is the device's, in its own words.
	Reason string
	// Connections counts the open ones. It is nil where the device does not.
	Connections *int
}

// Pool describes a kind whose objects spread traffic over members, so that these
// can be drained and rolled out. [KindSpec.Serving] must name the same members.
type Pool[T any] struct {
	// Field is the top-level list of members.
	Field string
	// Drain returns the pool with one member taking no new connections while its
	// open ones go on, or taking them again. It is nil if the device cannot do that.
	Drain func(pool T, member string, drained bool) T
	// Health and Connections say what [KindSpec.Stats] gives for members.
	Health, Connections bool
	// ByMember promises that an update adds and removes members one by one, and never
	// writes the whole list. Where many are replaced in turn, it then gets a pool that
	// holds only the members in question, and no Native, which spares reading the rest.
	ByMember bool
}
