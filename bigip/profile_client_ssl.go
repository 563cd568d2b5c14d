package bigip

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// CertKeyChain is one certificate that a profile presents.
type CertKeyChain struct {
	_ [0]func()

	Cert string `json:"cert,omitempty" trueup:"key,required,ref=certificate" f5:"to=certificate"`
	// Key is the key file. It defaults to the one that goes with Cert; see [Certificate].
	Key string `json:"key,omitempty" f5:"to=key-file"`
	// Chain is a certificate object that holds the intermediate authorities.
	Chain      string    `json:"chain,omitempty" trueup:"ref=certificate" f5:"to=certificate"`
	Usage      CertUsage `json:"usage,omitempty" default:"SERVER"`
	Passphrase string    `json:"passphrase,omitempty" trueup:"writeonly,secret"`
}

func clientSSLResource(s *resource.Store) *resource.Resource {
	r := &resource.Resource{
		Object: ClientSSLProfile{}, Collection: clientSSLProfiles, Read: readClientSSL, Write: writeClientSSL,
		Mirrors: []string{"cert", "key", "chain"},
	}
	r.Spec = resource.Spec{
		UpdateMany: func(ctx context.Context, requests []resource.UpdateRequest) []error {
			return updateClientSSL(ctx, s, r, requests)
		},
		Canonical: resource.Edit(ClientSSLProfile.canonical), Validate: resource.Ask(ClientSSLProfile.validate), Serving: resource.Ask(ClientSSLProfile.serving),
	}
	return r
}

// updateClientSSL hands the SNI default from one profile to another at once, since
// a virtual can never have two.
func updateClientSSL(ctx context.Context, s *resource.Store, r *resource.Resource, requests []resource.UpdateRequest) []error {
	errs, writes := make([]error, len(requests)), make([]rest.Request, len(requests))
	var handover []rest.Request
	for i, request := range requests {
		var body api.Props
		if body, errs[i] = r.Changes(ctx, request); errs[i] == nil && len(body) > 0 {
			if writes[i] = api.Patch(r.Collection, request.Desired.ObjectID().Key, body); request.Changed("sniDefault") {
				handover = append(handover, writes[i])
			}
		}
	}
	var settled bool
	var outcome error
	if len(handover) > 1 {
		// A refusal does not say which profile it is about, so each is then tried alone.
		outcome = s.Together(ctx, handover...)
		settled = outcome == nil || errors.Is(outcome, reconcile.ErrOutcomeUnknown)
	}
	for i, write := range writes {
		switch {
		case write.Path == "":
		case settled && requests[i].Changed("sniDefault"):
			errs[i] = outcome
		default:
			errs[i] = s.Do(ctx, write)
		}
	}
	return errs
}

func readClientSSL(_ context.Context, _ api.Reader, _ api.Props, found *resource.Found) error {
	p := found.Object.(ClientSSLProfile)
	if codec.ValueOf(p.InheritCertKeyChain) { // the list is the parent's
		p.CertKeyChain = nil
	}
	for i := range p.CertKeyChain {
		p.CertKeyChain[i].Usage = cmp.Or(p.CertKeyChain[i].Usage, UsageServer)
	}
	found.Object = p
	return nil
}

func writeClientSSL(_ context.Context, _ resource.Object, body resource.Body) error {
	entries, _ := body.Props["certKeyChain"].([]api.Props)
	if len(entries) == 0 {
		delete(body.Props, "certKeyChain")
	}
	taken := map[string]bool{}
	for i, entry := range entries {
		name := strings.TrimSuffix(api.BaseName(entry.Text("cert")), ".crt")
		if taken[name] {
			name += "_" + strconv.Itoa(i)
		}
		entry["name"], taken[name] = name, true
		if entry.Text("usage") == string(UsageServer) { // the default, and unknown to TMOS 13
			delete(entry, "usage")
		}
	}
	return nil
}

func (p ClientSSLProfile) canonical() ClientSSLProfile {
	for i, entry := range p.CertKeyChain {
		p.CertKeyChain[i].Key = cmp.Or(entry.Key, resource.KeyFileOf(entry.Cert))
	}
	if len(p.CertKeyChain) > 0 && p.InheritCertKeyChain == nil {
		p.InheritCertKeyChain = new(false)
	}
	if codec.ValueOf(p.InheritCertKeyChain) && p.CertKeyChain == nil {
		p.CertKeyChain = []CertKeyChain{}
	}
	p.Ciphers, p.CipherGroup = resource.ChooseCiphers(p.Ciphers, p.CipherGroup)
	return p
}

func (p ClientSSLProfile) validate() error {
	var errs []error
	switch inherits := codec.ValueOf(p.InheritCertKeyChain); {
	case inherits && len(p.CertKeyChain) > 0:
		errs = append(errs, reconcile.Invalid("certKeyChain", "cannot be given together with inheritCertkeychain"))
	case !inherits && len(p.CertKeyChain) == 0 && (p.CertKeyChain != nil || p.InheritCertKeyChain != nil):
		errs = append(errs, reconcile.Invalid("certKeyChain", "needs a certificate, unless inheritCertkeychain is true"))
	}
	return errors.Join(append(errs, resource.CheckCiphers(p.Ciphers, p.CipherGroup))...)
}
