package bigip

import (
	"net/netip"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const sourceAddrPersistences = "ltm/persistence/source-addr"

// SourceAddrPersistence keeps a client on one member by its address.
type SourceAddrPersistence struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-source-addr" f5:"to=persistence"`
	Description  *string `json:"description,omitempty"`

	// Mask, such as 255.255.255.0 or 24, makes a whole network count as one client.
	Mask          *string       `json:"mask,omitempty"`
	HashAlgorithm HashAlgorithm `json:"hashAlgorithm,omitempty"`
	// MapProxies counts the proxies that the device knows as one client.
	MapProxies *bool `json:"mapProxies,omitempty"`

	// Timeout is how long an idle record lasts. It may be [Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"forever"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty"`
	Mirror                  *bool          `json:"mirror,omitempty"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty"`
}

// ObjectID gives the kind and the full path.
func (p SourceAddrPersistence) ObjectID() reconcile.ID {
	return objectID(kindSourceAddr, p.Partition, p.SubPath, p.Name)
}

// HashAlgorithm is how an address is mapped to a member.
type HashAlgorithm string

// The values of [HashAlgorithm].
const (
	HashDefault HashAlgorithm = "default"
	HashCARP    HashAlgorithm = "carp"
)

// Values lists the known values.
func (HashAlgorithm) Values() []string {
	return words(HashDefault, HashCARP)
}

func (d *device) sourceAddrPersistenceKind() reconcile.Kind {
	r := newProfile[SourceAddrPersistence](d, sourceAddrPersistences, persistenceNames)
	return r.kind(reconcile.KindSpec[SourceAddrPersistence]{
		UniqueKeys: r.uniqueName,
		Canonical: func(p SourceAddrPersistence) SourceAddrPersistence {
			if mask, ok := parseAddress(netmask(valueOr(p.Mask), netip.Addr{})); ok && !mask.pinned {
				p.Mask = new(mask.ip.String())
			}
			return p
		},
		Validate: func(p SourceAddrPersistence) error { return checkMask(valueOr(p.Mask)) },
	})
}
