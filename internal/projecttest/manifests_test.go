package projecttest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	bigipkinds "github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/gce"
	gcekinds "github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gridscale"
	gridscalekinds "github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/netscaler"
	netscalerkinds "github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/reconcile"
)

var (
	sampleManifests = filepath.Join(root, "cmd", "trueup", "testdata", "manifests")
	yamlComment     = regexp.MustCompile(`(?m)^\s*#.*\n`)
)

// A block is a whole manifest, a custom resource that ends in its objects, or some objects.
func TestManualManifestsAreValid(t *testing.T) {
	checked := 0
	for path, page := range files(t, ".md") {
		if strings.Contains(filepath.ToSlash(path), "docs/recipes/") {
			continue // the command's tests apply these
		}
		for _, text := range blocks(page, "yaml") {
			text = yamlComment.ReplaceAllString(text, "")
			if strings.HasPrefix(text, "apiVersion:") {
				_, text, _ = strings.Cut(text, "objects:\n")
				require.NotEmpty(t, text, "%s shows a resource without objects", path)
			}
			// The command's tests check estates and templates.
			if text != "" && !strings.HasPrefix(text, "devices:") && !strings.Contains(text, "${{") {
				assert.NoError(t, validForSomeVendor(text), "%s:\n%s", path, text)
				checked++
			}
		}
	}
	assert.Positive(t, checked)
	assert.Error(t, validForSomeVendor("- {kind: server, name: web1, ipadress: 192.0.2.1}\n"))
}

// openIncluded gives the files that shown manifests include.
func openIncluded(path string) (fs.File, error) {
	if file, err := shownCertificates().Open(path); err == nil {
		return file, nil
	}
	return os.Open(filepath.Join(sampleManifests, path))
}

var shownCertificates = sync.OnceValue(func() fs.FS {
	shop, issuer := testcert.SelfSigned("shop.example.com"), testcert.SelfSigned("issuer.example.com")
	return fstest.MapFS{"shop.crt": {Data: []byte(shop.Cert)}, "shop.key": {Data: []byte(shop.Key)}, "issuer.crt": {Data: []byte(issuer.Cert)}}
})

func validForSomeVendor(text string) error {
	var errs []error
	for _, schema := range []*reconcile.Driver{
		netscaler.SchemaWith(netscalerkinds.Kinds()...), bigip.SchemaWith(bigipkinds.Kinds()...),
		gce.SchemaWith(gcekinds.Kinds()...), gridscale.SchemaWith(gridscalekinds.Kinds()...),
	} {
		whole := text
		if strings.HasPrefix(strings.TrimSpace(text), "- ") {
			whole = "vendor: " + schema.Name() + "\nowner: shop\nobjects:\n" + text
		}
		m, err := manifest.Decoder{
			Targets:   []reconcile.Target{schema},
			LookupEnv: func(name string) (string, bool) { return name, true },
			Open:      openIncluded,
		}.Decode(manifest.Source{Name: "as " + schema.Name(), Reader: strings.NewReader(whole)})
		if err == nil {
			err = reconcile.Validate(schema, m.Objects)
		}
		if err == nil {
			return nil
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
