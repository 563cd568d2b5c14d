package tfstate_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/tfstate"
)

const twoVendors = `{"format_version": "1.0", "values": {"root_module": {
	"resources": [{"address": "data.gridscale_template.os", "mode": "data", "type": "gridscale_template", "values": {}}],
	"child_modules": [{"child_modules": [{"resources": [
		{"address": "module.a.module.b.citrixadc_server.é", "mode": "managed", "type": "citrixadc_server", "values": null},
		{"address": "module.a.module.b.google_compute_network.n", "mode": "managed", "type": "google_compute_network"}]}]}]}}}`

func TestAStateReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, err := tfstate.Read(strings.NewReader(twoVendors))
	require.NoError(t, err)
	assert.Equal(t, []string{"gce", "netscaler"}, want.Vendors())
	for _, e := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		saved, err := e.NewEncoder().String(strings.ReplaceAll(twoVendors, "\n", "\r\n") + "\r\n")
		require.NoError(t, err)
		got, err := tfstate.Read(strings.NewReader(saved))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestWhatIsNoStateIsNamed(t *testing.T) {
	for text, says := range map[string]string{
		" \n":                       "it is empty",
		`{"format_version": "1.0"}`: "holds no resources",
		"PK\x03\x04hunter2":         "this is a saved plan",
		`{"format_version": "1.2", "planned_values": {}, "resource_changes": []}`: "this is a plan",
		`{"version": 4, "serial": 1, "lineage": "a", "resources": []}`:            "this is a state file as Terraform keeps it",
		`{"version": 3, "lineage": "a", "modules": []}`:                           "this is a state file as Terraform keeps it",
		"# bigip_ltm_node.a:\nresource { password = \"hunter2\" }":                "this is not JSON",
		twoVendors[:200]: "cut off, at byte 200",
		`["hunter2"]`:    "this is not a state",
		`{"format_version": "1.0", "values": 271828}`: "this is not a state",
		`{"format_version": "2.0"}`:                   "format_version is later",
	} {
		_, err := tfstate.Read(strings.NewReader(text))
		require.ErrorIs(t, err, reconcile.ErrInvalid, text)
		assert.ErrorContains(t, err, says)
		assert.NotRegexp(t, "hunter|271828", err.Error())
	}
	_, err := tfstate.Read(io.MultiReader(strings.NewReader(twoVendors), endless{}))
	assert.EqualError(t, err, "the state is larger than 128 MiB")
}

func TestAStateOfOtherVendorsIsRefused(t *testing.T) {
	state, err := tfstate.Read(strings.NewReader(twoVendors))
	require.NoError(t, err)
	r := reconcile.Reconciler{Target: bigip.Schema(), Owner: "shop"}
	_, err = state.Export(t.Context(), r, reconcile.ExportOptions{})
	require.EqualError(t, err, "the state has no resource for bigip, whose types start with bigip_")
	_, err = state.Export(t.Context(), r, reconcile.ExportOptions{Name: "a*"})
	require.EqualError(t, err, "the state says what to export, so the options cannot")
}
