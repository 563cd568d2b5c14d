package bigip

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	certFiles = "sys/file/ssl-cert"
	keyFiles  = "sys/file/ssl-key"
	keySuffix = ".key"
)

// Certificate is a certificate file and, unless it is a bundle of authorities,
// its key file. The key file has the same name, but with .key in place of a
// final .crt. New content is swapped in place, both files at once.
type Certificate struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	// Cert is PEM text: one certificate, or a bundle.
	Cert string `json:"cert,omitempty" trueup:"writeonly" f5:"custom"`
	// Key is the private key as PEM text.
	Key string `json:"key,omitempty" trueup:"writeonly,secret" f5:"custom"`
	// Passphrase opens an encrypted Key.
	Passphrase string `json:"passphrase,omitempty" trueup:"writeonly,secret"`
	// Checksum and KeyChecksum are computed from Cert and Key. They are what is
	// compared, since the device never returns content.
	Checksum    string  `json:"checksum,omitempty" trueup:"conditional" f5:"custom"`
	KeyChecksum string  `json:"keyChecksum,omitempty" trueup:"conditional" f5:"custom"`
	IssuerCert  *string `json:"issuerCert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	// CertValidationOptions may hold "ocsp".
	CertValidationOptions []string `json:"certValidationOptions,omitzero" trueup:"optional" default:""`

	Subject string `json:"subject,omitempty" trueup:"readonly"`
	// SubjectAlternativeName is a list such as "DNS:a.example, IP Address:192.0.2.1".
	SubjectAlternativeName string    `json:"subjectAlternativeName,omitempty" trueup:"readonly"`
	Issuer                 string    `json:"issuer,omitempty" trueup:"readonly"`
	ExpirationDate         time.Time `json:"expirationDate,omitzero" trueup:"readonly"`
	Fingerprint            string    `json:"fingerprint,omitempty" trueup:"readonly"`
	IsBundle               bool      `json:"isBundle,omitempty" trueup:"readonly"`
	KeyType                string    `json:"keyType,omitempty" trueup:"readonly"`
	KeySize                int       `json:"keySize,omitempty" trueup:"readonly"`
	// SecurityType is "password" for an encrypted key.
	SecurityType   string    `json:"securityType,omitempty" trueup:"readonly"`
	Size           int       `json:"size,omitempty" trueup:"readonly"`
	Revision       int       `json:"revision,omitempty" trueup:"readonly"`
	CreateTime     time.Time `json:"createTime,omitzero" trueup:"readonly"`
	LastUpdateTime time.Time `json:"lastUpdateTime,omitzero" trueup:"readonly"`
}

// ObjectID gives the kind and the full path.
func (c Certificate) ObjectID() reconcile.ID {
	return ObjectID(kindCertificate, c.Partition, c.SubPath, c.Name)
}

// certificates presents a certificate file and a key file as one object. Either
// may be missing: a key that awaits its certificate must not look like no object,
// or it would pass into the hands of whoever creates that certificate.
type certificates struct {
	*resource.Resource
	store *resource.Store
}

func certificateResource(s *resource.Store) *resource.Resource {
	c := certificates{&resource.Resource{Object: Certificate{}, Collection: certFiles}, s}
	create, update := importing(s, c.creating), importing(s, c.updating)
	c.Spec = resource.Spec{
		List: c.listPairs, Get: c.getPair, Delete: c.deletePair, CreateMany: create, UpdateMany: update,
		Create: func(ctx context.Context, r resource.CreateRequest) error {
			return create(ctx, []resource.CreateRequest{r})[0]
		},
		Update: func(ctx context.Context, r resource.UpdateRequest) error {
			return update(ctx, []resource.UpdateRequest{r})[0]
		},
		Canonical: resource.Edit(Certificate.canonical), Validate: resource.Ask(Certificate.validate),
		Certificate: func(o resource.Object) (reconcile.Certificate, bool) { return o.(Certificate).described() },
		Prepare: func(_ context.Context, request reconcile.ResolveRequest[resource.Object]) (resource.Object, error) {
			switch c := request.Object.(Certificate); {
			case c.Cert == "":
				return c, reconcile.Invalid("cert", "is required to create a certificate")
			case c.Key == "" && c.KeyChecksum != "":
				return c, reconcile.Invalid("key", "is required to create a certificate that has a keyChecksum")
			default:
				return c, nil
			}
		},
		Effect: func(change reconcile.FieldChange[resource.Object]) reconcile.Effect {
			if c, field := change.New.(Certificate), change.Difference.Field; field == "checksum" && c.Cert == "" || field == "keyChecksum" && c.Key == "" {
				return reconcile.Effect{Impossible: true, Reason: "the content is not given"}
			}
			return reconcile.Effect{}
		},
	}
	return c.Resource
}

func importing[R any](s *resource.Store, compose func(R) resource.Import) func(context.Context, []R) []error {
	return func(ctx context.Context, requests []R) []error {
		jobs := make([]resource.Import, len(requests))
		for i, request := range requests {
			jobs[i] = compose(request)
		}
		return s.RunImports(ctx, jobs...)
	}
}

func (c Certificate) canonical() Certificate {
	if text, err := pemutil.Canonical(c.Cert); err == nil && c.Cert != "" {
		c.Cert, c.Checksum = text, resource.Checksum(text)
	}
	if text, err := pemutil.Canonical(c.Key); err == nil && c.Key != "" {
		c.Key, c.KeyChecksum = text, resource.Checksum(text)
	}
	return c
}

func (c Certificate) validate() error {
	switch {
	case c.Cert == "" && c.Key != "":
		return reconcile.Invalid("cert", "is required with key")
	case c.Cert == "":
		return nil
	case strings.HasSuffix(c.Name, keySuffix):
		return reconcile.Invalid("name", "cannot end in %s, which is for the key file", keySuffix)
	case pemutil.HasPrivateKey(c.Cert):
		return reconcile.Invalid("cert", "holds a private key, which belongs in key")
	}
	if _, err := pemutil.ParseChain(c.Cert); err != nil {
		return reconcile.Invalid("cert", "%w", err)
	}
	if c.Key == "" {
		return nil
	}
	switch err := pemutil.CheckKey(c.Cert, c.Key); {
	case errors.Is(err, pemutil.ErrKeyEncrypted) && c.Passphrase == "":
		return reconcile.Invalid("passphrase", "is required: %w", err)
	case err != nil && !errors.Is(err, pemutil.ErrKeyEncrypted):
		return reconcile.Invalid("key", "%w", err)
	}
	return nil
}

var (
	alternativeName = regexp.MustCompile(`(?:DNS|IP Address):([^,\s]+)`)
	commonName      = regexp.MustCompile(`(?:^|,)\s*CN=([^,]+)`)
)

// described goes by the content if that is given, and else by what the device says.
func (c Certificate) described() (described reconcile.Certificate, known bool) {
	if chain, err := pemutil.ParseChain(c.Cert); err == nil {
		described = reconcile.CertificateOf(chain[0])
	} else {
		described = reconcile.Certificate{Subject: c.Subject, NotAfter: c.ExpirationDate}
		names := alternativeName.FindAllStringSubmatch(c.SubjectAlternativeName, -1)
		if names == nil {
			names = commonName.FindAllStringSubmatch(c.Subject, 1)
		}
		for _, match := range names {
			described.Names = append(described.Names, match[1])
		}
	}
	if c.KeyChecksum == "" { // authorities answer to no name
		described.Names = nil
	}
	return described, !described.NotAfter.IsZero()
}

func (c certificates) listPairs(ctx context.Context, request reconcile.ListRequest) (all []resource.Found, err error) {
	from := c.store.Reader(request.Reading)
	pairs := map[string][2]api.Props{}
	for side, collection := range []string{certFiles, keyFiles} {
		items, err := from.List(ctx, collection, "")
		if err != nil {
			return nil, err
		}
		for _, raw := range items {
			key := raw.FullPath()
			if collection == keyFiles {
				key = resource.CertFileOf(key)
			}
			if pair := pairs[key]; collection == certFiles || ownsKeyFile(key, raw.FullPath()) {
				pair[side] = raw
				pairs[key] = pair
			}
		}
	}
	for key, pair := range pairs {
		found, err := c.decodePair(ctx, from, key, pair[0], pair[1])
		if err = cmp.Or(err, resource.NoteTool(ctx, from, &found, true)); err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return all, nil
}

// ownsKeyFile gives each key file to one certificate at most, whatever the names.
func ownsKeyFile(cert, key string) bool {
	return resource.KeyFileOf(cert) == key && resource.CertFileOf(key) == cert
}

func (c certificates) getPair(ctx context.Context, request reconcile.GetRequest[resource.Object]) (found resource.Found, err error) {
	from := c.store.Reader(request.Reading)
	cert, err := from.Get(ctx, certFiles, request.Key, "")
	var key api.Props
	if keyFile := resource.KeyFileOf(request.Key); (err == nil || errors.Is(err, reconcile.ErrNotFound)) && ownsKeyFile(request.Key, keyFile) {
		key, err = from.Get(ctx, keyFiles, keyFile, "")
	}
	if err != nil && (cert == nil || !errors.Is(err, reconcile.ErrNotFound)) {
		return found, err
	}
	found, err = c.decodePair(ctx, from, request.Key, cert, key)
	err = cmp.Or(err, resource.NoteTool(ctx, from, &found, false))
	return found, err
}

func (c certificates) decodePair(ctx context.Context, from api.Reader, path string, cert, key api.Props) (resource.Found, error) {
	raw := api.Props{}
	maps.Copy(raw, key)
	maps.Copy(raw, cert)
	maps.Copy(raw, api.Identity(path))
	found, err := c.Decode(ctx, from, certFiles, raw)
	pair := found.Object.(Certificate)
	pair.Checksum, pair.KeyChecksum = cert.Text("checksum"), key.Text("checksum")
	found.Object = pair
	return found, err
}

func (c certificates) creating(request resource.CreateRequest) resource.Import {
	desired := request.Object.(Certificate)
	return importOf(Certificate{}, desired, true, desired.Key != "")
}

func (c certificates) updating(request resource.UpdateRequest) resource.Import {
	desired := request.Desired.(Certificate)
	newCert, newKey := request.Changed("checksum", "cert"), request.Changed("keyChecksum", "key", "passphrase") && desired.Key != ""
	return importOf(request.Current.(Certificate), desired, newCert, newKey)
}

// importOf writes both files at once: a profile refuses a pair that does not match.
func importOf(current, desired Certificate, newCert, newKey bool) (job resource.Import) {
	path := desired.ObjectID().Key
	if body := (api.Props{}); newKey {
		if desired.Passphrase != "" {
			body["passphrase"] = desired.Passphrase
		}
		job.Add(keyFiles, resource.KeyFileOf(path), desired.Key, current.KeyChecksum != "", body)
	}
	if newCert {
		job.Add(certFiles, path, desired.Cert, current.Checksum != "", api.Props{})
	}
	// The device takes these only once the file exists.
	settings := api.Props{}
	if issuer := codec.ValueOf(desired.IssuerCert); issuer != codec.ValueOf(current.IssuerCert) {
		settings["issuerCert"] = issuer
	}
	if !slices.Equal(desired.CertValidationOptions, current.CertValidationOptions) {
		settings["certValidationOptions"] = append([]string{}, desired.CertValidationOptions...)
	}
	if len(settings) > 0 {
		job.After = []rest.Request{api.Patch(certFiles, path, settings)}
	}
	return job
}

func (c certificates) deletePair(ctx context.Context, request resource.DeleteRequest) error {
	current := request.Current.(Certificate)
	path := current.ObjectID().Key
	var writes []rest.Request
	if current.Checksum != "" || current.KeyChecksum == "" {
		writes = append(writes, api.Remove(certFiles, path))
	}
	if current.KeyChecksum != "" {
		writes = append(writes, api.Remove(keyFiles, resource.KeyFileOf(path)))
	}
	err := c.store.Together(ctx, writes...)
	if err == nil && len(writes) > 1 { // a transaction completes without a command that was not queued
		err = cmp.Or(c.store.CheckGone(ctx, keyFiles, resource.KeyFileOf(path)), c.store.CheckGone(ctx, certFiles, path))
	}
	return err
}
