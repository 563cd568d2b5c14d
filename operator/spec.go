package operator

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// ReadableLabel lets the applications of a Secret's namespace include its keys as
// {file: SECRET/KEY}, if its value is "true".
const ReadableLabel = Group + "/readable"

const objectsField = "spec.objects"

// decode reads the spec as a manifest. It can reach no variable or file of the
// operator's, and cannot name another owner.
func (a *Application) decode(ctx context.Context, reader client.Reader, c *connection, owner string) (*manifest.Manifest, error) {
	decoder := manifest.Decoder{
		Targets: []reconcile.Target{c.client}, Vendor: c.client.Driver().Name(), Owner: owner, Vars: c.device.Vars(),
		Open: func(path string) (fs.File, error) {
			return openSecret(ctx, reader, a.Namespace, filepath.ToSlash(path))
		},
	}
	if a.Spec.Vars != nil {
		vars, err := manifest.ReadVars(manifest.Source{Name: "spec.vars", Reader: bytes.NewReader(a.Spec.Vars.Raw)})
		if err != nil {
			return nil, err
		}
		decoder.Vars = decoder.Vars.With(vars)
	}
	source, err := a.source()
	if err != nil {
		return nil, err
	}
	m, err := decoder.Decode(source)
	return m, a.locate(err)
}

// source puts object i on line i+2, which is how locate finds it again.
func (a *Application) source() (manifest.Source, error) {
	if a.Spec.Manifest != "" {
		return manifest.Source{Name: "spec.manifest", Reader: strings.NewReader(a.Spec.Manifest)}, nil
	}
	text := bytes.NewBufferString(fmt.Sprintf(`{"version": %d, "objects": [`, cmp.Or(a.Spec.Version, 1)))
	for i, object := range a.Spec.Objects {
		if i > 0 {
			text.WriteString(",")
		}
		text.WriteString("\n")
		if err := json.Compact(text, object.Raw); err != nil {
			return manifest.Source{}, reconcile.Invalid(fmt.Sprintf("%s[%d]", objectsField, i), "%w", err)
		}
	}
	text.WriteString("]}")
	return manifest.Source{Name: objectsField, Reader: text}, nil
}

// locate names each fault's object by its index, in place of a line that nobody wrote.
func (a *Application) locate(err error) error {
	switch fault := err.(type) { //nolint:errorlint // a wrapper's text is settled already
	case *manifest.Error:
		if i := fault.Position.Line - 2; fault.Position.File == objectsField && i >= 0 && i < len(a.Spec.Objects) {
			fault.Position = manifest.Position{File: fmt.Sprintf("%s[%d]", objectsField, i)}
		}
	case interface{ Unwrap() []error }:
		for _, part := range fault.Unwrap() {
			_ = a.locate(part) // it returns what it is given
		}
	}
	return err
}

// openSecret opens SECRET/KEY. A Secret without the label is as good as missing.
func openSecret(ctx context.Context, reader client.Reader, namespace, path string) (fs.File, error) {
	name, key, _ := strings.Cut(path, "/")
	if len(validation.IsDNS1123Subdomain(name))+len(validation.IsConfigMapKey(key)) > 0 {
		return nil, errors.New("a file is named as SECRET/KEY here, for a Secret in the application's namespace")
	}
	var secret corev1.Secret
	if err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &secret); err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}
	data, found := secret.Data[key]
	if !found || secret.Labels[ReadableLabel] != "true" {
		return nil, fmt.Errorf("%w: no Secret with the label %s=true has that name and key", fs.ErrNotExist, ReadableLabel)
	}
	return secretKey{bytes.NewReader(data)}, nil
}

// secretKey is as much of a file as a decoder uses.
type secretKey struct{ *bytes.Reader }

func (secretKey) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (secretKey) Close() error               { return nil }
