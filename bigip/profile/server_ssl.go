package profile

import (
	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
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
	if codec.ValueOf(p.CipherGroup) != "" && p.Ciphers == nil {
		p.Ciphers = new("")
	}
	if codec.ValueOf(p.Ciphers) != "" && p.CipherGroup == nil {
		p.CipherGroup = new("")
	}
	return p
}

func (p ServerSSL) validate() error {
	if codec.ValueOf(p.Ciphers) != "" && codec.ValueOf(p.CipherGroup) != "" {
		return reconcile.Invalid("ciphers", "cannot be given together with cipherGroup")
	}
	return nil
}
