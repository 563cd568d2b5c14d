package netscaler

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const certKeyKind = "sslcertkey"

// SSLCertKey is a certificate, with its key unless it is a CA's. It has no
// comment, so its owner is in the ledger. New content is swapped in place, and
// no binding is touched. The appliance holds a certificate under one name only.
type SSLCertKey struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key" nitro:"name=certkey" alias:"certkey"`
	// Cert is the certificate as PEM text, and is required to create one. It is not
	// read back: it is compared by the digest in the name of the file that this
	// package uploaded, or else by serial number, common name and expiry. For a
	// file that holds a chain, see [CertificateChain].
	Cert string `json:"cert,omitempty" nitro:"-"`
	// Key is the private key as PEM text. A renewal without it keeps the old key.
	Key string `json:"key,omitempty" trueup:"writeonly,secret" nitro:"-"`
	// PassPlain is the passphrase of an encrypted Key.
	PassPlain string `json:"passplain,omitempty" trueup:"writeonly,secret" nitro:"-"`
	// FIPSKey names a key in the appliance's hardware module, in place of Key.
	FIPSKey string `json:"fipskey,omitempty" nitro:"uses=sslfipskey"`
	// Bundle has the appliance make and link a certificate of each issuer in Cert.
	// Those have no owner, and stay when this one goes.
	Bundle bool `json:"bundle,omitempty" trueup:"createonly" nitro:"bool=YES/NO"`
	// NoDomainCheck lets a renewal be for another domain. It is true unless set.
	NoDomainCheck *bool `json:"nodomaincheck,omitempty" trueup:"writeonly" nitro:"-"`
	// LinkCertKeyName is the issuer, which is sent to clients after this certificate.
	LinkCertKeyName string `json:"linkcertkeyname,omitempty" trueup:"fold,ref=sslcertkey"`
	// ExpiryMonitor raises an alert NotificationPeriod days before it expires.
	ExpiryMonitor      *bool `json:"expirymonitor,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	NotificationPeriod int   `json:"notificationperiod,omitempty" nitro:"range=10-100,default=30,needs=expirymonitor" default:"30"`

	// CertFile and KeyFile are the files that it was loaded from, in format Inform.
	CertFile string `json:"certfile,omitempty" trueup:"readonly" nitro:"read=cert"`
	KeyFile  string `json:"keyfile,omitempty" trueup:"readonly" nitro:"read=key"`
	Inform   string `json:"inform,omitempty" trueup:"readonly"`
	// Serial is in hexadecimal.
	Serial  string `json:"serial,omitempty" trueup:"readonly"`
	Subject string `json:"subject,omitempty" trueup:"readonly"`
	Issuer  string `json:"issuer,omitempty" trueup:"readonly"`
	// NotAfter is the expiry.
	NotAfter time.Time `json:"clientcertnotafter,omitzero" trueup:"readonly"`
	// Digest is the appliance's own, by an unpublished method.
	Digest string `json:"certkeydigest,omitempty" trueup:"readonly"`

	// These are unmanaged while nil; an empty list that is not nil means none.

	SSLOCSPResponders []SSLOCSPResponderBinding `json:"sslocspresponders,omitempty" trueup:"optional,shared" nitro:"bind=sslocspresponder" default:""`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	HSMKey string `json:"hsmkey,omitempty" trueup:"immutable"`
}

// ObjectID implements [reconcile.Object].
func (c SSLCertKey) ObjectID() reconcile.ID { return reconcile.ID{Kind: certKeyKind, Key: c.Name} }

const linkField = "linkcertkeyname"

// certKeys writes certificates, with the files behind them.
type certKeys struct {
	*api.Client
	files *sslFiles
	// shown holds what the appliance has shown of each certificate beyond its struct, by certSummary.
	shown *sync.Map
}

func (r certKeys) rules() resource.Rules {
	return resource.Rules{
		Object: SSLCertKey{}, Features: []string{FeatureSSL}, AmendCreate: r.install, AmendUpdate: r.renew, Finish: r.remember,
		// Any run that looks at certificates also clears up after an interrupted one.
		OnRead: r.files.suspect,
		BuiltIn: resource.On(func(c SSLCertKey) bool {
			return c.Name == "ns-server-certificate" || c.Name == "ns-sftrust-certificate"
		}),
		Spec: resource.Spec{
			Canonical: resource.Editing(respellCertKey),
			Validate:  resource.Checking(checkCertKey),
			Prepare:   resource.Preparing(func(c SSLCertKey, f *resource.Faults) { f.When(c.Cert == "", "cert", "is required") }),
			Align: resource.Aligning(func(old SSLCertKey, c *SSLCertKey) {
				if c.Cert != "" && old.holds(*c) {
					c.Cert = old.Cert
				}
				if c.Bundle {
					c.LinkCertKeyName = cmp.Or(c.LinkCertKeyName, old.LinkCertKeyName)
				}
			}),
			UniqueKeys: resource.On(func(c SSLCertKey) []string {
				if summary := c.summary(); summary.expiry != "" {
					return []string{"the certificate " + summary.String()}
				}
				return nil
			}),
			Certificate: r.describe,
			Delete:      r.uninstall,
		},
	}
}

// misplacedKey takes the place of a cert that holds a private key. Validation still
// refuses it, and a comparison that skips validation cannot show the key.
const misplacedKey = "-----BEGIN PRIVATE KEY-----\n(secret)\n-----END PRIVATE KEY-----\n"

func respellCertKey(c *SSLCertKey) {
	c.Subject, c.Issuer = strings.TrimSpace(c.Subject), strings.TrimSpace(c.Issuer)
	if pemutil.HasPrivateKey(c.Cert) {
		c.Cert = misplacedKey
	}
	for _, text := range []*string{&c.Cert, &c.Key} {
		if *text == "" {
			continue
		}
		if canonical, err := pemutil.Canonical(*text); err == nil {
			*text = canonical
		}
	}
}

func checkCertKey(c SSLCertKey, f *resource.Faults) {
	f.When(c.Key != "" && c.FIPSKey != "", "fipskey", "cannot be given with a key")
	if c.Cert == "" {
		f.When(c.Key != "", "cert", "is required beside a key")
		return
	}
	f.When(pemutil.HasPrivateKey(c.Cert), "cert", "holds a private key, which plans would show; give that as key")
	_, err := pemutil.ParseChain(c.Cert)
	if f.When(err != nil, "cert", "%w", err); err != nil || c.Key == "" {
		return
	}
	if err = pemutil.CheckKey(c.Cert, c.Key); errors.Is(err, pemutil.ErrKeyEncrypted) {
		f.When(c.PassPlain == "", "passplain", "is required: %w", err)
	} else {
		f.When(err != nil, "key", "%w", err)
	}
}

// upload schedules c's files, and returns the fields that load them.
func (r certKeys) upload(b *api.Batch, c SSLCertKey) api.Row {
	fields := api.Row{}
	if c.Cert != "" {
		fields["inform"], fields["cert"] = "PEM", r.files.upload(b, c.certFileContent(), certSuffix)
	}
	if c.Key != "" {
		fields["key"] = r.files.upload(b, c.Key, keySuffix)
	}
	if c.PassPlain != "" {
		fields["password"], fields["passplain"] = true, c.PassPlain
	}
	r.files.reserve(b, c.Name, fields.Text("cert"), fields.Text("key"))
	return fields
}

func (r certKeys) install(b *api.Batch, object reconcile.Object, body api.Row) {
	c := object.(SSLCertKey)
	maps.Copy(body, r.upload(b, c))
	if delete(body, linkField); c.LinkCertKeyName != "" {
		b.Procedure(api.StageBind, linkField, func(ctx context.Context) error { return r.relink(ctx, c) })
	}
}

func (r certKeys) renew(b *api.Batch, request reconcile.UpdateRequest[reconcile.Object], changes *resource.Update) {
	c := request.Desired.(SSLCertKey)
	for _, field := range []string{linkField, "fipskey"} {
		delete(changes.Set, field)
		delete(changes.Unset, field)
	}
	reloads := request.Changed("cert", "key", "passplain", "fipskey")
	if reloads {
		body := api.Row{"certkey": c.Name, "cert": c.CertFile, "nodomaincheck": c.NoDomainCheck == nil || *c.NoDomainCheck}
		if c.FIPSKey != "" && c.Key == "" {
			body["fipskey"] = c.FIPSKey
		} else if c.KeyFile != "" {
			body["key"] = c.KeyFile
		}
		b.Call(api.StageObject, "", api.Act(certKeyKind, "update", body.With(r.upload(b, c))))
	}
	// A renewal, of this certificate or of its issuer, can break the link.
	if request.Changed(linkField) || reloads && c.LinkCertKeyName != "" {
		b.Procedure(api.StageBind, linkField, func(ctx context.Context) error { return r.relink(ctx, c) })
	}
}

// uninstall unlinks c only if the appliance insists, so that a refused delete
// leaves a working chain.
func (r certKeys) uninstall(ctx context.Context, request reconcile.DeleteRequest[reconcile.Object]) error {
	c := request.Current.(SSLCertKey)
	r.files.release(c.Name)
	deletion := api.Remove(certKeyKind, c.Name, nil)
	err := r.Send(ctx, deletion)
	if errors.Is(err, reconcile.ErrInUse) && c.LinkCertKeyName != "" {
		return r.Exchange(ctx, r.unlink(c.Name), deletion, r.link(c.Name, c.LinkCertKeyName))
	}
	return err
}

// relink looks at what c is linked to now, and makes that what it should be.
func (r certKeys) relink(ctx context.Context, c SSLCertKey) error {
	now, err := r.GetOne(ctx, certKeyKind, c.Name)
	if err != nil {
		return err
	}
	switch current := now.Text(linkField); {
	case strings.EqualFold(current, c.LinkCertKeyName):
		return nil
	case current == "":
		return r.Send(ctx, r.link(c.Name, c.LinkCertKeyName))
	case c.LinkCertKeyName == "":
		return r.Send(ctx, r.unlink(c.Name))
	default:
		return r.Exchange(ctx, r.unlink(c.Name), r.link(c.Name, c.LinkCertKeyName), r.link(c.Name, current))
	}
}

func (r certKeys) link(name, issuer string) api.Call {
	return api.ActOnce(certKeyKind, "link", api.Row{"certkey": name, linkField: issuer})
}

func (r certKeys) unlink(name string) api.Call {
	return api.Act(certKeyKind, "unlink", api.Row{"certkey": name}).Despite(reconcile.ErrNotFound)
}
