package bigip

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Indefinite is the timeout that never ends. A manifest writes it as 4294967295s.
const Indefinite = math.MaxUint32 * time.Second

// Metadata holds the entries that tools attach to an object. Only the names that
// are given are managed, and a nil value removes its entry.
type Metadata map[string]*string

// ObjectID gives the ID of an object of a kind, whose key is its full path.
func ObjectID(kind, partition, subPath, name string) reconcile.ID {
	return reconcile.ID{Kind: kind, Key: api.FullPath(partition, subPath, name)}
}

// Kind describes a collection of the device for [Config.Kinds]. Object and
// Collection are required.
//
// Object is the zero value of a struct whose ObjectID calls [ObjectID]. It has the
// string fields name, partition and subPath, tagged key. Fields have the device's
// names as their JSON names, and "trueup" tags as package reconcile describes. The
// owner is kept in a [Metadata] field named metadata, or else in a *string named
// description, or else in the ledger. An "f5" tag is "-" for a field that does not
// travel, or else a comma-separated list of these:
//
//	name=x       the property is called x
//	to=kind      the text is a path, which may be given relative to the object's folder.
//	             A profile, persistence, monitor or data-group may be of any type
//	yes, true    a bool is "yes" or "no"; "true" or "false". Otherwise it is
//	             "enabled" or "disabled"
//	flag, pair=x a bool is true or absent; if it is false, the flag x is true
//	ms, clock    a duration is in milliseconds, or d:h:m:s. Otherwise it is in seconds
//	forever      [Indefinite] is a word, not a number
//	zero=x       zero is the word x
//	range=1-9    the numbers it takes
//	lax          a word that cannot be read leaves a pointer nil
//	default=x    what it is when a reply leaves it out
//	initial=x    what a create sends when it is left out
//	verbatim     "none" is text, and does not mean unset
//	with=x       a write-only value is also sent when the field x changes
//	address      an address, which lies in its partition's route domain unless it has a %N
//	named        each text of a list travels as {"name": text}
//	sub          a list of structs with the key name is a subcollection, whose entries
//	             are written one by one. With rank=x, the property x holds their order
//	upload       the content of a file, which a field named checksum compares
//
// A reference named defaultsFrom leads to the object whose settings are the defaults.
// An object other than a profile is out of service while a *bool named enabled is false.
// A change of any other conditional field needs the permission [reconcile.Downtime].
type Kind struct {
	_ [0]func()

	Object reconcile.Object
	// Collection is the path below /mgmt/tm, such as "ltm/dns/nameserver".
	Collection string
	// Module, such as "gtm", must be provisioned, or a plan that needs the kind is blocked.
	Module string
	// BuiltIn names the objects in Common that come with the device.
	BuiltIn []string
	// Implied picks objects that the device makes by itself. Unless one has a mark, it
	// counts as missing, and a create takes it over.
	Implied func(reconcile.Object) bool

	// These are as in [reconcile.KindSpec].
	Canonical  func(reconcile.Object) reconcile.Object
	Validate   func(reconcile.Object) error
	UniqueKeys func(reconcile.Object) []string
	Aliases    func(reconcile.Object) []string
	Uses       func(reconcile.Object) []reconcile.ID
	MayUse     []string
	Serving    func(reconcile.Object) reconcile.Serving
	// DeleteRisk is the permission that deleting or replacing an object needs.
	DeleteRisk reconcile.Permission
	// ExportOnRequest keeps the kind out of an export that does not name it.
	ExportOnRequest bool
	// Checked says in a sentence how the description was checked.
	Checked string
}

func (k Kind) resource() *resource.Resource {
	return &resource.Resource{
		Object: k.Object, Collection: k.Collection, Module: k.Module, BuiltIn: k.BuiltIn, Implied: k.Implied,
		Spec: resource.Spec{
			Canonical: k.Canonical, Validate: k.Validate, UniqueKeys: k.UniqueKeys, Aliases: k.Aliases, Uses: k.Uses, MayUse: k.MayUse, Serving: k.Serving,
			DeleteRisk: func(reconcile.Object) reconcile.Permission { return k.DeleteRisk },
			OnDemand:   true, ExportOnRequest: k.ExportOnRequest, Checked: cmp.Or(k.Checked, "Described by the program that added it."),
		},
	}
}

// The names of kinds that other kinds have to do with.
const (
	kindCertificate = "certificate"
	kindClientSSL   = "profile-client-ssl"
	kindNode        = "node"
	kindPolicy      = "policy"
	kindPool        = "pool"
	kindSNATPool    = "snatpool"
	kindDataGroup   = "data-group"
	kindRule        = "rule"
	kindVirtual     = "virtual"
)

// resources lists the kinds in the order in which they need each other.
func resources(s *resource.Store, added []Kind) (all []*resource.Resource, virtual *resource.Resource) {
	virtual = virtualResource(s)
	scopes := []*resource.Resource{partitionResource(), folderResource()}
	traffic := []*resource.Resource{
		certificateResource(s), monitorResource(), nodeResource(s), poolResource(s), snatPoolResource(s),
		httpProfileResource(), {Object: TCPProfile{}, Collection: tcpProfiles}, clientSSLResource(s),
		{Object: CookiePersistence{}, Collection: "ltm/persistence/cookie"}, sourceAddrResource(), dataGroupResource(s), ruleResource(),
	}
	for _, r := range slices.Concat(scopes, traffic, []*resource.Resource{virtual}) {
		r.Checked = cmp.Or(r.Checked, "It follows recorded replies and F5's published sources, and passes the contract checker with faults on the simulator.")
	}
	for _, kind := range added {
		if strings.HasPrefix(kind.Collection, "net/") {
			scopes = append(scopes, kind.resource())
		} else {
			traffic = append(traffic, kind.resource())
		}
	}
	return append(slices.Concat(scopes, traffic), virtual), virtual
}
