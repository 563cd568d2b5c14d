package bigip

import (
	"cmp"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	certFiles  = "sys/file/ssl-cert"
	keyFiles   = "sys/file/ssl-key"
	certSuffix = ".crt"
	keySuffix  = ".key"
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
	Cert string `json:"cert,omitempty" trueup:"writeonly"`
	// Key is the private key as PEM text.
	Key string `json:"key,omitempty" trueup:"writeonly,secret"`
	// Passphrase opens an encrypted Key.
	Passphrase string `json:"passphrase,omitempty" trueup:"writeonly,secret"`
	// Checksum and KeyChecksum are computed from Cert and Key. They are what is
	// compared, since the device never returns content.
	Checksum    string  `json:"checksum,omitempty" trueup:"conditional" f5:"custom"`
	KeyChecksum string  `json:"keyChecksum,omitempty" trueup:"conditional" f5:"custom"`
	IssuerCert  *string `json:"issuerCert,omitempty" trueup:"optional,ref=certificate" f5:"to=file"`
	// CertValidationOptions may hold "ocsp".
	CertValidationOptions []string `json:"certValidationOptions,omitzero" trueup:"optional"`

	Subject        string    `json:"subject,omitempty" trueup:"readonly"`
	Issuer         string    `json:"issuer,omitempty" trueup:"readonly"`
	ExpirationDate time.Time `json:"expirationDate,omitzero" trueup:"readonly"`
	Fingerprint    string    `json:"fingerprint,omitempty" trueup:"readonly"`
	IsBundle       bool      `json:"isBundle,omitempty" trueup:"readonly"`
	KeyType        string    `json:"keyType,omitempty" trueup:"readonly"`
	KeySize        int       `json:"keySize,omitempty" trueup:"readonly"`
	// SecurityType is "password" for an encrypted key.
	SecurityType   string    `json:"securityType,omitempty" trueup:"readonly"`
	Size           int       `json:"size,omitempty" trueup:"readonly"`
	Revision       int       `json:"revision,omitempty" trueup:"readonly"`
	CreateTime     time.Time `json:"createTime,omitzero" trueup:"readonly"`
	LastUpdateTime time.Time `json:"lastUpdateTime,omitzero" trueup:"readonly"`
}

// ObjectID gives the kind and the full path.
func (c Certificate) ObjectID() reconcile.ID {
	return objectID(kindCertificate, c.Partition, c.SubPath, c.Name)
}

func keyFileOf(cert string) string {
	if stem, ok := strings.CutSuffix(cert, certSuffix); ok {
		return stem + keySuffix
	}
	return cert
}

// certFileOf undoes keyFileOf.
func certFileOf(key string) string {
	if stem, ok := strings.CutSuffix(key, keySuffix); ok {
		return stem + certSuffix
	}
	return key
}

func certificatesOfKey(key string) []reconcile.ID {
	if key == "" {
		return nil
	}
	return []reconcile.ID{{Kind: kindCertificate, Key: certFileOf(key)}}
}

// certificates presents a certificate file and a key file as one object. Either
// may be missing: a key that awaits its certificate must not look like no object,
// or it would pass into the hands of whoever creates that certificate.
type certificates struct{ *resource[Certificate] }

func (d *device) certificateKind() reconcile.Kind {
	c := certificates{newResource[Certificate](d, certFiles, fileNames)}
	return c.kind(reconcile.KindSpec[Certificate]{
		List: c.listPairs, Get: c.getPair, Delete: c.deletePair,
		Create: func(ctx context.Context, request reconcile.CreateRequest[Certificate]) error {
			return d.runImports(ctx, c.creating(request))[0]
		},
		Update: func(ctx context.Context, request reconcile.UpdateRequest[Certificate]) error {
			return d.runImports(ctx, c.updating(request))[0]
		},
		CreateMany: importing(d, c.creating), UpdateMany: importing(d, c.updating),
		Marks:     reconcile.MarkInLedger,
		Canonical: Certificate.canonical,
		Validate:  Certificate.validate,
		Prepare: func(_ context.Context, request reconcile.ResolveRequest[Certificate]) (Certificate, error) {
			switch c := request.Object; {
			case c.Cert == "":
				return c, reconcile.Invalid("cert", "is required to create a certificate")
			case c.Key == "" && c.KeyChecksum != "":
				return c, reconcile.Invalid("key", "is required to create a certificate that has a keyChecksum")
			default:
				return c, nil
			}
		},
		Effect: func(change reconcile.FieldChange[Certificate]) reconcile.Effect {
			if field := change.Difference.Field; field == "checksum" && change.New.Cert == "" || field == "keyChecksum" && change.New.Key == "" {
				return reconcile.Effect{Impossible: true, Reason: "the content is not given"}
			}
			return reconcile.Effect{}
		},
	})
}

func (c Certificate) canonical() Certificate {
	if text, err := pemutil.Canonical(c.Cert); err == nil && c.Cert != "" {
		c.Cert, c.Checksum = text, checksum(text)
	}
	if text, err := pemutil.Canonical(c.Key); err == nil && c.Key != "" {
		c.Key, c.KeyChecksum = text, checksum(text)
	}
	return c
}

func checksum(content string) string {
	return fmt.Sprintf("SHA1:%d:%x", len(content), sha1.Sum([]byte(content)))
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

func (c certificates) listPairs(ctx context.Context, request reconcile.ListRequest) (all []reconcile.Found[Certificate], err error) {
	from := c.reader(request.Reading)
	pairs := map[string][2]props{}
	for side, collection := range []string{certFiles, keyFiles} {
		items, err := from.list(ctx, collection, "")
		if err != nil {
			return nil, err
		}
		for _, raw := range items {
			key := raw.fullPath()
			if collection == keyFiles {
				key = certFileOf(key)
			}
			if pair := pairs[key]; collection == certFiles || ownsKeyFile(key, raw.fullPath()) {
				pair[side] = raw
				pairs[key] = pair
			}
		}
	}
	for key, pair := range pairs {
		found, err := c.decodePair(ctx, from, key, pair[0], pair[1])
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return all, nil
}

// ownsKeyFile gives each key file to one certificate at most, whatever the names.
func ownsKeyFile(cert, key string) bool { return keyFileOf(cert) == key && certFileOf(key) == cert }

func (c certificates) getPair(ctx context.Context, request reconcile.GetRequest[Certificate]) (found reconcile.Found[Certificate], err error) {
	from := c.reader(request.Reading)
	cert, err := from.get(ctx, certFiles, request.Key, "")
	var key props
	if keyFile := keyFileOf(request.Key); (err == nil || errors.Is(err, reconcile.ErrNotFound)) && ownsKeyFile(request.Key, keyFile) {
		key, err = from.get(ctx, keyFiles, keyFile, "")
	}
	if err != nil && (cert == nil || !errors.Is(err, reconcile.ErrNotFound)) {
		return found, err
	}
	return c.decodePair(ctx, from, request.Key, cert, key)
}

func (c certificates) decodePair(ctx context.Context, from reader, path string, cert, key props) (reconcile.Found[Certificate], error) {
	raw := props{}
	maps.Copy(raw, key)
	maps.Copy(raw, cert)
	maps.Copy(raw, identity(path))
	found, err := c.decode(ctx, from, raw)
	found.Object.Checksum, found.Object.KeyChecksum = cert.text("checksum"), key.text("checksum")
	return found, err
}

func (c certificates) creating(request reconcile.CreateRequest[Certificate]) fileImport {
	desired := request.Object
	job := importOf(Certificate{}, desired, true, desired.Key != "")
	// The device takes these only once the file exists.
	job.after = c.settings(desired, func(fields ...string) bool {
		return fields[0] == "issuerCert" && valueOr(desired.IssuerCert) != "" || fields[0] == "certValidationOptions" && len(desired.CertValidationOptions) > 0
	})
	return job
}

func (c certificates) updating(request reconcile.UpdateRequest[Certificate]) fileImport {
	newCert, newKey := request.Changed("checksum", "cert"), request.Changed("keyChecksum", "key", "passphrase") && request.Desired.Key != ""
	job := importOf(request.Current, request.Desired, newCert, newKey)
	job.after = c.settings(request.Desired, request.Changed)
	return job
}

func (c certificates) settings(desired Certificate, changed func(...string) bool) []rest.Request {
	settings := slices.DeleteFunc(slices.Clone(c.codec), func(f *wireField) bool { return f.class.has("writeonly") })
	if body := settings.encodeChanges(reflect.ValueOf(desired), changed, nil); len(body) > 0 {
		return []rest.Request{patch(certFiles, desired.ObjectID().Key, body)}
	}
	return nil
}

// importOf writes both files at once: a profile refuses a pair that does not match.
func importOf(current, desired Certificate, newCert, newKey bool) fileImport {
	path := desired.ObjectID().Key
	job := fileImport{partition: partitionOf(path)}
	add := func(collection, file, content string, exists bool, body props) {
		u := newUpload(collection, file, content)
		body["sourcePath"] = "file://" + uploadDirectory + u.name
		write := patch(collection, file, body)
		if write.Safety = rest.Once; !exists { // an import may use up its upload
			maps.Copy(body, identity(file))
			write = post(collection, body)
		}
		job.uploads, job.writes = append(job.uploads, u), append(job.writes, write)
	}
	if newKey {
		body := props{}
		if desired.Passphrase != "" {
			body["passphrase"] = desired.Passphrase
		}
		add(keyFiles, keyFileOf(path), desired.Key, current.KeyChecksum != "", body)
	}
	if newCert {
		add(certFiles, path, desired.Cert, current.Checksum != "", props{})
	}
	return job
}

func (c certificates) deletePair(ctx context.Context, request reconcile.DeleteRequest[Certificate]) error {
	path := request.Current.ObjectID().Key
	var writes []rest.Request
	if request.Current.Checksum != "" || request.Current.KeyChecksum == "" {
		writes = append(writes, remove(certFiles, path))
	}
	if request.Current.KeyChecksum != "" {
		writes = append(writes, remove(keyFiles, keyFileOf(path)))
	}
	err := c.together(ctx, writes...)
	if err == nil && len(writes) > 1 { // a transaction completes without a command that was not queued
		err = cmp.Or(c.checkGone(ctx, keyFiles, keyFileOf(path)), c.checkGone(ctx, certFiles, path))
	}
	return err
}
