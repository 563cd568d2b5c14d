package bigip

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const clientSSLProfiles = "ltm/profile/client-ssl"

// ClientSSLProfile ends clients' TLS at a virtual. What is left out comes from
// DefaultsFrom, or stays as it was last set.
type ClientSSLProfile struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-client-ssl" f5:"to=profile"`
	Description  *string `json:"description,omitempty"`

	// CertKeyChain holds the certificates to present, one per type of key.
	CertKeyChain []CertKeyChain `json:"certKeyChain,omitzero" trueup:"optional"`
	// InheritCertKeyChain, when true, returns to the parent's certificates.
	InheritCertKeyChain *bool `json:"inheritCertkeychain,omitempty" f5:"true"`
	// Ciphers is an OpenSSL cipher string. Giving it or CipherGroup clears the other.
	Ciphers     *string `json:"ciphers,omitempty"`
	CipherGroup *string `json:"cipherGroup,omitempty" f5:"to=cipher-group"`
	// Options are words such as "no-tlsv1.1".
	Options []string `json:"options,omitzero" trueup:"optional" f5:"name=tmOptions"`
	// ServerName is the SNI name that picks this profile.
	ServerName *string `json:"serverName,omitempty"`
	// SNIDefault picks this profile when no name matches. A virtual can have one such.
	SNIDefault   *bool        `json:"sniDefault,omitempty" f5:"true"`
	SNIRequire   *bool        `json:"sniRequire,omitempty" f5:"true"`
	PeerCertMode PeerCertMode `json:"peerCertMode,omitempty"`
	// CAFile holds the authorities trusted for client certificates, and ClientCertCA
	// those that are advertised.
	CAFile              *string             `json:"caFile,omitempty" trueup:"optional,ref=certificate" f5:"to=file"`
	ClientCertCA        *string             `json:"clientCertCa,omitempty" trueup:"optional,ref=certificate" f5:"to=file"`
	Renegotiation       *bool               `json:"renegotiation,omitempty"`
	SecureRenegotiation SecureRenegotiation `json:"secureRenegotiation,omitempty"`
	AllowNonSSL         *bool               `json:"allowNonSsl,omitempty"`
	// CacheSize is the number of sessions kept, each for CacheTimeout.
	CacheSize    *int           `json:"cacheSize,omitempty"`
	CacheTimeout *time.Duration `json:"cacheTimeout,omitempty"`
}

// ObjectID gives the kind and the full path.
func (p ClientSSLProfile) ObjectID() reconcile.ID {
	return objectID(kindClientSSL, p.Partition, p.SubPath, p.Name)
}

// CertKeyChain is one certificate that a profile presents.
type CertKeyChain struct {
	_ [0]func()

	Cert string `json:"cert,omitempty" trueup:"key,required,ref=certificate" f5:"to=file"`
	// Key is the key file. It defaults to the one that goes with Cert; see [Certificate].
	Key string `json:"key,omitempty" f5:"to=file"`
	// Chain is a certificate object that holds the intermediate authorities.
	Chain      string    `json:"chain,omitempty" trueup:"ref=certificate" f5:"to=file"`
	Usage      CertUsage `json:"usage,omitempty"`
	Passphrase string    `json:"passphrase,omitempty" trueup:"writeonly,secret"`
}

// CertUsage says whether a certificate is presented, or signs others for a forward proxy.
type CertUsage string

// The values of [CertUsage].
const (
	UsageServer CertUsage = "SERVER"
	UsageCA     CertUsage = "CA"
)

// Values lists the known values.
func (CertUsage) Values() []string {
	return words(UsageServer, UsageCA)
}

// PeerCertMode says whether clients must show a certificate.
type PeerCertMode string

// The values of [PeerCertMode].
const (
	PeerCertIgnore  PeerCertMode = "ignore"
	PeerCertRequest PeerCertMode = "request"
	PeerCertRequire PeerCertMode = "require"
	PeerCertAuto    PeerCertMode = "auto"
)

// Values lists the known values.
func (PeerCertMode) Values() []string {
	return words(PeerCertIgnore, PeerCertRequest, PeerCertRequire, PeerCertAuto)
}

// SecureRenegotiation says how strictly RFC 5746 is demanded.
type SecureRenegotiation string

// The values of [SecureRenegotiation].
const (
	RenegotiationRequest       SecureRenegotiation = "request"
	RenegotiationRequire       SecureRenegotiation = "require"
	RenegotiationRequireStrict SecureRenegotiation = "require-strict"
)

// Values lists the known values.
func (SecureRenegotiation) Values() []string {
	return words(RenegotiationRequest, RenegotiationRequire, RenegotiationRequireStrict)
}

func (d *device) clientSSLProfileKind() reconcile.Kind {
	r := newProfile[ClientSSLProfile](d, clientSSLProfiles, profileNames)
	r.read, r.write = readClientSSL, writeClientSSL
	return r.kind(reconcile.KindSpec[ClientSSLProfile]{
		UpdateMany: func(ctx context.Context, requests []reconcile.UpdateRequest[ClientSSLProfile]) []error {
			return updateClientSSL(ctx, r, requests)
		},
		Canonical:  ClientSSLProfile.canonical,
		Validate:   ClientSSLProfile.validate,
		UniqueKeys: r.uniqueName,
		Uses: func(p ClientSSLProfile) (ids []reconcile.ID) {
			for _, entry := range p.CertKeyChain {
				ids = append(ids, certificatesOfKey(entry.Key)...)
			}
			return ids
		},
	})
}

// updateClientSSL hands the SNI default from one profile to another at once, since
// a virtual can never have two.
func updateClientSSL(ctx context.Context, r *resource[ClientSSLProfile], requests []reconcile.UpdateRequest[ClientSSLProfile]) []error {
	errs, writes := make([]error, len(requests)), make([]rest.Request, len(requests))
	var handover []rest.Request
	for i, request := range requests {
		var body props
		if body, errs[i] = r.changes(ctx, request); errs[i] == nil && len(body) > 0 {
			if writes[i] = patch(r.collection, request.Desired.ObjectID().Key, body); request.Changed("sniDefault") {
				handover = append(handover, writes[i])
			}
		}
	}
	var settled bool
	var outcome error
	if len(handover) > 1 {
		// A refusal does not say which profile it is about, so each is then tried alone.
		outcome = r.together(ctx, handover...)
		settled = outcome == nil || errors.Is(outcome, reconcile.ErrOutcomeUnknown)
	}
	for i, write := range writes {
		switch {
		case write.Path == "":
		case settled && requests[i].Changed("sniDefault"):
			errs[i] = outcome
		default:
			errs[i] = r.do(ctx, write)
		}
	}
	return errs
}

func readClientSSL(_ context.Context, _ reader, raw props, found *reconcile.Found[ClientSSLProfile]) error {
	p := &found.Object
	if valueOr(p.InheritCertKeyChain) { // the list is the parent's
		p.CertKeyChain = nil
	}
	for i := range p.CertKeyChain {
		p.CertKeyChain[i].Usage = cmp.Or(p.CertKeyChain[i].Usage, UsageServer)
	}
	found.Uses = usedIn(raw, kindCertificate, "proxyCaCert")
	return nil
}

func writeClientSSL(_ context.Context, _ ClientSSLProfile, d draft) error {
	entries, _ := d.body["certKeyChain"].([]any)
	if len(entries) == 0 {
		delete(d.body, "certKeyChain")
	}
	taken := map[string]bool{}
	for i, item := range entries {
		entry, _ := item.(props)
		name := strings.TrimSuffix(baseName(entry.text("cert")), certSuffix)
		if taken[name] {
			name += "_" + strconv.Itoa(i)
		}
		entry["name"], taken[name] = name, true
		if entry.text("usage") == string(UsageServer) { // the default, and unknown to TMOS 13
			delete(entry, "usage")
		}
	}
	return nil
}

func (p ClientSSLProfile) canonical() ClientSSLProfile {
	for i, entry := range p.CertKeyChain {
		p.CertKeyChain[i].Key = cmp.Or(entry.Key, keyFileOf(entry.Cert))
	}
	if len(p.CertKeyChain) > 0 && p.InheritCertKeyChain == nil {
		p.InheritCertKeyChain = new(false)
	}
	if valueOr(p.InheritCertKeyChain) && p.CertKeyChain == nil {
		p.CertKeyChain = []CertKeyChain{}
	}
	if valueOr(p.CipherGroup) != "" && p.Ciphers == nil {
		p.Ciphers = new("")
	}
	if valueOr(p.Ciphers) != "" && p.CipherGroup == nil {
		p.CipherGroup = new("")
	}
	return p
}

func (p ClientSSLProfile) validate() error {
	var errs []error
	switch inherits := valueOr(p.InheritCertKeyChain); {
	case inherits && len(p.CertKeyChain) > 0:
		errs = append(errs, reconcile.Invalid("certKeyChain", "cannot be given together with inheritCertkeychain"))
	case !inherits && len(p.CertKeyChain) == 0 && (p.CertKeyChain != nil || p.InheritCertKeyChain != nil):
		errs = append(errs, reconcile.Invalid("certKeyChain", "needs a certificate, unless inheritCertkeychain is true"))
	}
	if valueOr(p.Ciphers) != "" && valueOr(p.CipherGroup) != "" {
		errs = append(errs, reconcile.Invalid("ciphers", "cannot be given together with cipherGroup"))
	}
	return errors.Join(errs...)
}
