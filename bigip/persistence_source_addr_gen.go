// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// SourceAddrPersistence keeps a client on one member by its address.
type SourceAddrPersistence struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-source-addr" f5:"to=persistence" default:"/Common/source_addr"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Mask makes a whole network count as one client, as in 255.255.255.0 or 24.
	Mask          *string       `json:"mask,omitempty" default:""`
	HashAlgorithm HashAlgorithm `json:"hashAlgorithm,omitempty" default:"default"`
	// MapProxies counts the proxies that the device knows as one client.
	MapProxies *bool `json:"mapProxies,omitempty" f5:"lax" default:"true"`
	// Timeout is how long an idle record lasts. It may be [Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	MapProxyAddress         *string        `json:"mapProxyAddress,omitempty" default:""`
	MapProxyClass           *string        `json:"mapProxyClass,omitempty" f5:"to=data-group" default:""`
}

// ObjectID gives the kind and the full path.
func (o SourceAddrPersistence) ObjectID() reconcile.ID {
	return ObjectID("persistence-source-addr", o.Partition, o.SubPath, o.Name)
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
	return []string{"default", "carp"}
}
