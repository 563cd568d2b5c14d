package profile

import (
	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/resource"
)

func serverSSLRules(k bigip.Kind) bigip.Kind {
	k.Canonical, k.Validate = resource.Edit(ServerSSL.canonical), resource.Ask(ServerSSL.validate)
	return k
}

// canonical fills in what must change together: the key with the certificate, and
// the two ways to choose ciphers.
func (p ServerSSL) canonical() ServerSSL {
	if p.Cert != nil && p.Key == nil {
		p.Key = new(resource.KeyFileOf(*p.Cert))
	}
	p.Ciphers, p.CipherGroup = resource.ChooseCiphers(p.Ciphers, p.CipherGroup)
	return p
}

func (p ServerSSL) validate() error { return resource.CheckCiphers(p.Ciphers, p.CipherGroup) }
