// Package certificate has the TLS certificates of load balancers. Pass [Kinds] in
// [gridscale.Config].
package certificate

import (
	"cmp"
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"strings"
	"time"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Kinds describes [Certificate].
func Kinds() []gridscale.Kind {
	return []gridscale.Kind{{Object: resource.Custom{Object: Certificate{}, Spec: spec}, Checked: resource.Checked}}
}

// Certificate is named by a [gridscale.ForwardingRule]. gridscale cannot change
// one, so a new leaf replaces it, and a copy serves meanwhile.
type Certificate struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"immutable,required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to use.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels are set at creation.
	Labels map[string]bool `json:"labels,omitempty" trueup:"immutable,merged" default:""`

	// Leaf is PEM. Any certificates after the first count as the start of Chain.
	Leaf string `json:"leaf_certificate,omitempty" trueup:"createonly,required"`
	// PrivateKey is PEM, without a passphrase.
	PrivateKey string `json:"private_key,omitempty" trueup:"createonly,required,secret"`
	// Chain is the issuers, in PEM. gridscale does not report it, so a change
	// arrives only with a new leaf.
	Chain string `json:"certificate_chain,omitempty" trueup:"createonly"`
	// Fingerprint is the leaf's SHA-256, and is worked out from Leaf if that is given.
	Fingerprint string `json:"fingerprint,omitempty" trueup:"immutable" wire:"read=fingerprints.sha256,output"`

	CommonName    string    `json:"common_name,omitempty" trueup:"readonly"`
	NotValidAfter time.Time `json:"not_valid_after,omitzero" trueup:"readonly"`
	gridscale.Info
}

// ObjectID gives the kind "certificate" and the key.
func (c Certificate) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "certificate", Key: cmp.Or(c.Key, c.Name)}
}

func spec(client api.Client) reconcile.KindSpec[reconcile.Object] {
	spec := resource.Resource[reconcile.Object]{Client: client, Prototype: Certificate{}, Check: check}.Spec()
	spec.Update, spec.Marks, spec.Canonical = nil, reconcile.MarkAtCreate, canonical
	spec.Certificate = describe
	spec.StandIn = func(request reconcile.StandInRequest[reconcile.Object]) reconcile.Object {
		c := request.Object.(Certificate)
		c.Name, c.Key, c.UUID = request.Name, "", ""
		return c
	}
	return spec
}

// describe has only the common name of a stored certificate, which is not read back.
func describe(o reconcile.Object) (reconcile.Certificate, bool) {
	c := o.(Certificate)
	if chain, err := pemutil.ParseChain(c.Leaf); err == nil {
		return reconcile.CertificateOf(chain[0]), true
	}
	described := reconcile.Certificate{Subject: "CN=" + c.CommonName, NotAfter: c.NotValidAfter}
	if strings.Contains(c.CommonName, ".") && !strings.Contains(c.CommonName, " ") {
		described.Names = []string{c.CommonName}
	}
	return described, !c.NotValidAfter.IsZero()
}

// canonical takes files as people save them: with a byte order mark, CRLF, or the
// whole chain in one.
func canonical(o reconcile.Object) reconcile.Object {
	c := o.(Certificate)
	tidy := strings.NewReplacer("\ufeff", "", "\r", "").Replace
	c.Leaf, c.PrivateKey, c.Chain = tidy(c.Leaf), tidy(c.PrivateKey), tidy(c.Chain)
	c.Fingerprint = strings.ToLower(strings.ReplaceAll(c.Fingerprint, ":", ""))
	if leaf, issuers := pem.Decode([]byte(c.Leaf)); leaf != nil && areCertificates(c.Leaf) {
		c.Leaf, c.Fingerprint = string(pem.EncodeToMemory(leaf)), fmt.Sprintf("%x", sha256.Sum256(leaf.Bytes))
		if more := strings.TrimSpace(string(issuers)); areCertificates(more) && !strings.Contains(c.Chain, more) {
			c.Chain = more + "\n" + c.Chain
		}
	}
	return c
}

func areCertificates(text string) bool {
	_, err := pemutil.ParseChain(text)
	return err == nil && !pemutil.HasPrivateKey(text)
}

// check never quotes a text, which may hold a private key.
func check(o reconcile.Object, found *vendorkit.Faults) {
	c := o.(Certificate)
	const notPEM = "must be PEM certificates and nothing else"
	found.When(c.Leaf != "" && !areCertificates(c.Leaf), "leaf_certificate", notPEM)
	found.When(c.Chain != "" && !areCertificates(c.Chain), "certificate_chain", notPEM)
	if c.PrivateKey != "" && areCertificates(c.Leaf) {
		found.When(pemutil.CheckKey(c.Leaf, c.PrivateKey) != nil, "private_key", "is not the leaf's key, in PEM and without a passphrase")
	}
}
