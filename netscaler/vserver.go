package netscaler

import (
	"cmp"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const defaultPersistenceTimeout = 2 * time.Minute

// frontend is what the two kinds of virtual server have in common.
type frontend struct {
	name, address, pattern, backup string
	serviceType                    ServiceType
	port, addresses, td            int
	persistence                    Persistence
	timeout                        *time.Duration
	listenPolicy                   *string
	listenPriority                 *int
}

type vserver interface {
	reconcile.Object
	frontend() frontend
}

func (f frontend) addressable() bool { return f.address != "" && f.address != NoAddress }

// serving gives all but the backends that only one kind has.
func (f frontend) serving(certificates []CertificateBinding) reconcile.Serving {
	s := resource.SendingTo(lbVServerKind, f.backup)
	if f.addressable() {
		s.Address = net.JoinHostPort(f.address, strconv.Itoa(f.port))
	}
	for _, b := range certificates {
		if !b.CA {
			s.TLS = append(s.TLS, reconcile.ID{Kind: certKeyKind, Key: b.Name})
		}
	}
	return s
}

func vserverRules(prototype vserver, feature string) resource.Rules {
	return resource.Rules{Object: prototype, Features: []string{feature}, AmendCreate: amendVServer, Spec: resource.Spec{
		Validate: resource.Checking(func(v vserver, found *resource.Faults) { v.frontend().check(found) }),
		Prepare: resource.Preparing(func(v vserver, found *resource.Faults) {
			found.When(v.frontend().port != 0 && !v.frontend().addressable() && v.frontend().pattern == "", "ipv46", "is required beside a port")
		}),
		Effect: func(c reconcile.FieldChange[reconcile.Object]) reconcile.Effect {
			return addressEffect(c.Old.(vserver).frontend(), c.New.(vserver).frontend())
		},
		UniqueKeys: resource.On(func(v vserver) []string { return v.frontend().uniqueKeys() }),
	}}
}

func amendVServer(b *api.Batch, object reconcile.Object, body api.Row) {
	f := object.(vserver).frontend()
	if f.pattern != "" && !f.addressable() {
		delete(body, "ipv46") // it reads as NoAddress, but excludes a pattern
	}
	if f.address != "" {
		body["port"] = f.port // required beside an address, even as zero
	}
	if f.timeout != nil && *f.timeout != defaultPersistenceTimeout {
		// A create can accept the timeout and drop it. An update keeps it.
		again := api.Row{"name": f.name, "timeout": body["timeout"]}
		if f.persistence != "" {
			again["persistencetype"] = f.persistence
		}
		b.Call(api.StageSettle, "", api.Set(object.ObjectID().Kind, again))
	}
}

func (f frontend) check(found *resource.Faults) {
	found.When(f.addressable() && f.port == 0, "port", "is required beside an address")
	found.When(strings.EqualFold(f.backup, f.name), "backupvserver", "cannot be the virtual server itself")
	anyTimeout := f.persistence == "" || f.persistence == PersistenceNone || f.persistence == PersistenceCookieInsert
	found.When(f.timeout != nil && *f.timeout < defaultPersistenceTimeout && !anyTimeout,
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
	keys := []string{resource.SharedName("virtual server", f.name)}
	if !f.addressable() {
		return keys
	}
	address := "address " + net.JoinHostPort(f.address, strconv.Itoa(f.port))
	if slices.Contains(udpTypes, strings.ToUpper(string(f.serviceType))) {
		address = "UDP " + address
	}
	// Virtual servers with listen policies share a port, each at a priority of its own.
	if policy := codec.ValueOf(f.listenPolicy); policy != "" && !strings.EqualFold(policy, "NONE") {
		address += " at listenpriority " + strconv.Itoa(*cmp.Or(f.listenPriority, new(101)))
	}
	return append(keys, resource.InDomain(address, f.td))
}

// udpTypes are the service types whose port is free for another virtual server over TCP.
var udpTypes = strings.Fields("UDP DNS DTLS RADIUS SIP_UDP TFTP SYSLOGUDP DHCPRA IPFIX QUIC QUIC_BRIDGE HTTP_QUIC")

// CertificateBinding attaches an [SSLCertKey] to a virtual server: as its one
// plain server certificate, for SNI, or as a CA for client certificates.
type CertificateBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=sslcertkey" nitro:"name=certkeyname" alias:"certkeyname"`
	CA   bool   `json:"ca,omitempty" trueup:"key"`
	// SNICert serves it to the clients that ask for one of its names.
	SNICert bool `json:"snicert,omitempty" trueup:"key"`
	// SkipCAName keeps a CA's name out of the request for a client certificate.
	SkipCAName *bool `json:"skipcaname,omitempty" trueup:"immutable" default:"false"`
	// OCSPCheck and CRLCheck are for a CA, and exclude each other.
	OCSPCheck RevocationCheck `json:"ocspcheck,omitempty" trueup:"immutable" default:""`
	CRLCheck  RevocationCheck `json:"crlcheck,omitempty" trueup:"immutable" default:""`
}
