package netscaler

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/reconcile"
)

const certKeyKind = "sslcertkey"

// SSLCertKey is a certificate, with its key unless it is a CA's. It has no
// comment, so its owner is in the ledger. New content is swapped in place, and
// no binding is touched. The appliance holds a certificate under one name only.
type SSLCertKey struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key" nitro:"name=certkey"`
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
	FIPSKey string `json:"fipskey,omitempty"`
	// Bundle has the appliance make and link a certificate of each issuer in Cert.
	// Those have no owner, and stay when this one goes.
	Bundle bool `json:"bundle,omitempty" trueup:"createonly" nitro:"bool=YES/NO"`
	// NoDomainCheck lets a renewal be for another domain. It is true unless set.
	NoDomainCheck *bool `json:"nodomaincheck,omitempty" trueup:"writeonly" nitro:"-"`
	// LinkCertKeyName is the issuer, which is sent to clients after this certificate.
	LinkCertKeyName string `json:"linkcertkeyname,omitempty" trueup:"fold,ref=sslcertkey"`
	// ExpiryMonitor raises an alert NotificationPeriod days before it expires.
	ExpiryMonitor      *bool `json:"expirymonitor,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED"`
	NotificationPeriod int   `json:"notificationperiod,omitempty" nitro:"range=10-100,default=30,needs=expirymonitor"`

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
}

// ObjectID implements [reconcile.Object].
func (c SSLCertKey) ObjectID() reconcile.ID { return reconcile.ID{Kind: certKeyKind, Key: c.Name} }

const linkField = "linkcertkeyname"

// certKeys is the kind's resource, with the files behind it.
type certKeys struct {
	*resource[SSLCertKey]
	files *sslFiles
}

func certKeySpec(api *nitro, files *sslFiles) reconcile.KindSpec[SSLCertKey] {
	r := certKeys{newResource[SSLCertKey](api), files}
	r.canonical, r.check, r.amendCreate, r.amendUpdate = respellCertKey, checkCertKey, r.install, r.renew
	r.finish = func(_ context.Context, _ look, _ row, found *reconcile.Found[SSLCertKey]) error {
		c := &found.Object
		c.Subject, c.Issuer = strings.TrimSpace(c.Subject), strings.TrimSpace(c.Issuer)
		found.BuiltIn = found.BuiltIn || c.Name == "ns-server-certificate" || c.Name == "ns-sftrust-certificate"
		return nil
	}

	spec := r.spec()
	spec.Delete = func(ctx context.Context, request reconcile.DeleteRequest[SSLCertKey]) error {
		return r.uninstall(ctx, request.Current)
	}
	// Any run that looks at certificates also clears up after an interrupted one.
	spec.List = func(ctx context.Context, request reconcile.ListRequest) ([]reconcile.Found[SSLCertKey], error) {
		files.suspect()
		return r.list(ctx, request)
	}
	spec.Get = func(ctx context.Context, request reconcile.GetRequest[SSLCertKey]) (reconcile.Found[SSLCertKey], error) {
		files.suspect()
		return r.fetch(ctx, request)
	}
	spec.Prepare = func(_ context.Context, request reconcile.ResolveRequest[SSLCertKey]) (SSLCertKey, error) {
		if request.Object.Cert == "" {
			return request.Object, reconcile.Invalid("cert", "is required")
		}
		return request.Object, nil
	}
	spec.Align = func(p reconcile.Pair[SSLCertKey]) SSLCertKey {
		if p.New.Cert != "" && p.Old.holds(p.New) {
			p.New.Cert = p.Old.Cert
		}
		if p.New.Bundle {
			p.New.LinkCertKeyName = cmp.Or(p.New.LinkCertKeyName, p.Old.LinkCertKeyName)
		}
		return p.New
	}
	spec.UniqueKeys = func(c SSLCertKey) []string {
		if summary := c.summary(); summary.expiry != "" {
			return []string{"the certificate " + summary.String()}
		}
		return nil
	}
	return spec
}

// misplacedKey takes the place of a cert that holds a private key. Validation still
// refuses it, and a comparison that skips validation cannot show the key.
const misplacedKey = "-----BEGIN PRIVATE KEY-----\n(secret)\n-----END PRIVATE KEY-----\n"

func respellCertKey(c *SSLCertKey) {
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

func checkCertKey(c SSLCertKey, f *faults) {
	f.when(c.Key != "" && c.FIPSKey != "", "fipskey", "cannot be given with a key")
	if c.Cert == "" {
		f.when(c.Key != "", "cert", "is required beside a key")
		return
	}
	f.when(pemutil.HasPrivateKey(c.Cert), "cert", "holds a private key, which plans would show; give that as key")
	_, err := pemutil.ParseChain(c.Cert)
	if f.when(err != nil, "cert", "%w", err); err != nil || c.Key == "" {
		return
	}
	if err = pemutil.CheckKey(c.Cert, c.Key); errors.Is(err, pemutil.ErrKeyEncrypted) {
		f.when(c.PassPlain == "", "passplain", "is required: %w", err)
	} else {
		f.when(err != nil, "key", "%w", err)
	}
}

// upload schedules c's files, and returns the fields that load them.
func (r certKeys) upload(s *script, c SSLCertKey) row {
	fields := row{}
	if c.Cert != "" {
		fields["inform"], fields["cert"] = "PEM", r.files.upload(s, c.certFileContent(), certSuffix)
	}
	if c.Key != "" {
		fields["key"] = r.files.upload(s, c.Key, keySuffix)
	}
	if c.PassPlain != "" {
		fields["password"], fields["passplain"] = true, c.PassPlain
	}
	r.files.reserve(s, c.Name, fields.text("cert"), fields.text("key"))
	return fields
}

func (r certKeys) install(s *script, c SSLCertKey, body row) {
	maps.Copy(body, r.upload(s, c))
	if delete(body, linkField); c.LinkCertKeyName != "" {
		s.procedure(stageBind, linkField, func(ctx context.Context) error { return r.relink(ctx, c) })
	}
}

func (r certKeys) renew(s *script, request reconcile.UpdateRequest[SSLCertKey], changes *revision) {
	c := request.Desired
	for _, field := range []string{linkField, "fipskey"} {
		delete(changes.set, field)
		delete(changes.unset, field)
	}
	reloads := request.Changed("cert", "key", "passplain", "fipskey")
	if reloads {
		body := row{r.key: c.Name, "cert": c.CertFile, "nodomaincheck": c.NoDomainCheck == nil || *c.NoDomainCheck}
		if c.FIPSKey != "" && c.Key == "" {
			body["fipskey"] = c.FIPSKey
		} else if c.KeyFile != "" {
			body["key"] = c.KeyFile
		}
		s.call(stageObject, "", act(r.kind, "update", body.with(r.upload(s, c))))
	}
	// A renewal, of this certificate or of its issuer, can break the link.
	if request.Changed(linkField) || reloads && c.LinkCertKeyName != "" {
		s.procedure(stageBind, linkField, func(ctx context.Context) error { return r.relink(ctx, c) })
	}
}

// uninstall unlinks c only if the appliance insists, so that a refused delete
// leaves a working chain.
func (r certKeys) uninstall(ctx context.Context, c SSLCertKey) error {
	r.files.release(c.Name)
	deletion := remove(r.kind, c.Name, nil)
	err := r.send(ctx, deletion)
	if errors.Is(err, reconcile.ErrInUse) && c.LinkCertKeyName != "" {
		return r.exchange(ctx, r.unlink(c.Name), deletion, r.link(c.Name, c.LinkCertKeyName))
	}
	return err
}

// relink looks at what c is linked to now, and makes that what it should be.
func (r certKeys) relink(ctx context.Context, c SSLCertKey) error {
	now, err := r.getOne(ctx, r.kind, c.Name)
	if err != nil {
		return err
	}
	switch current := now.text(linkField); {
	case strings.EqualFold(current, c.LinkCertKeyName):
		return nil
	case current == "":
		return r.send(ctx, r.link(c.Name, c.LinkCertKeyName))
	case c.LinkCertKeyName == "":
		return r.send(ctx, r.unlink(c.Name))
	default:
		return r.exchange(ctx, r.unlink(c.Name), r.link(c.Name, c.LinkCertKeyName), r.link(c.Name, current))
	}
}

func (r certKeys) link(name, issuer string) call {
	link := add(r.kind, row{r.key: name, linkField: issuer})
	link.action = "link"
	return link
}

func (r certKeys) unlink(name string) call {
	return act(r.kind, "unlink", row{r.key: name}).despite(reconcile.ErrNotFound)
}
