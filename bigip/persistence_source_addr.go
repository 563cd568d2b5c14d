package bigip

import (
	"net/netip"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
)

func sourceAddrResource() *resource.Resource {
	return &resource.Resource{Object: SourceAddrPersistence{}, Collection: "ltm/persistence/source-addr", Spec: resource.Spec{
		Canonical: resource.Edit(func(p SourceAddrPersistence) SourceAddrPersistence {
			if mask, ok := address.Parse(address.Netmask(codec.ValueOf(p.Mask), netip.Addr{})); ok && !mask.Pinned {
				p.Mask = new(mask.IP.String())
			}
			return p
		}),
		Validate: resource.Ask(func(p SourceAddrPersistence) error { return checkMask(codec.ValueOf(p.Mask)) }),
	}}
}
