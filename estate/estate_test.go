package estate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

const template = `version: 2
objects:
  - {kind: node, name: ${{ app }}-${{ site }}, address: ${{ address }}}
`

const twoDevices = `vars: {site: all, address: 192.0.2.1}
x-login: &login {vendor: bigip, username: deploy, password: {env: TRUEUP_TEST_UNSET}}
devices:
  staging: {<<: *login, url: "https://127.0.0.1:1"}
  prod: {<<: *login, urls: [https://127.0.0.1:2, https://127.0.0.1:3], deviceGroup: ha, vars: {site: p, app: lost}}
stacks:
  - {owner: shop, devices: [prod, staging], files: [app.yaml], vars: {app: shop}}
  - {owner: blog, devices: prod, files: app.yaml, vars: {app: blog}}
`

// load writes an estate with the template app.yaml into a directory that is not the current one.
func load(t testing.TB, text, app string) (*estate.Estate, error) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "app.yaml"), []byte(app), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "trueup.yaml"), []byte(text), 0o600))
	return estate.Load(filepath.Join(dir, "trueup.yaml"), all.Vendors())
}

func describe(deployments []estate.Deployment) (lines []string) {
	for _, d := range deployments {
		lines = append(lines, fmt.Sprint(d, ": ", d.Manifest.Objects[0].ObjectID()))
	}
	return lines
}

func TestDeploymentsFollowTheFileAsPeopleSaveIt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(twoDevices)
	require.NoError(t, err)
	for _, text := range []string{twoDevices, utf16, "\uFEFF---\r\n" + strings.ReplaceAll(twoDevices, "\n", "\r\n")} {
		e, err := load(t, text, template)
		require.NoError(t, err)
		deployments, err := e.Deployments(estate.Selection{}, nil)
		require.NoError(t, err)
		assert.Equal(t, []string{
			"shop on staging: node /Common/shop-all", "shop on prod: node /Common/shop-p", "blog on prod: node /Common/blog-p",
		}, describe(deployments))
	}
}

func TestSelection(t *testing.T) {
	e, err := load(t, twoDevices, template)
	require.NoError(t, err)
	deployments, err := e.Deployments(estate.Selection{Devices: []string{"prod"}, Owners: []string{"shop"}}, manifest.Vars{"app": manifest.Text("x")})
	require.NoError(t, err)
	assert.Equal(t, []string{"shop on prod: node /Common/x-p"}, describe(deployments))

	_, err = e.Deployments(estate.Selection{Devices: []string{"prd"}, Owners: []string{"shops"}}, nil)
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	assert.Regexp(t, `unknown device "prd"; did you mean "prod"\?\n.*unknown owner "shops"`, err.Error())
	_, err = e.Deployments(estate.Selection{Devices: []string{"staging"}, Owners: []string{"blog"}}, nil)
	assert.ErrorContains(t, err, "no stack is selected")
}

func TestASecretIsNeededOnlyToConnect(t *testing.T) {
	e, err := load(t, twoDevices, template)
	require.NoError(t, err)
	_, err = e.Devices[0].Connect(nil)
	assert.ErrorContains(t, err, `trueup.yaml:2: password: variable "TRUEUP_TEST_UNSET": is not set`)

	t.Setenv("TRUEUP_TEST_UNSET", "hunter2")
	e, err = load(t, twoDevices, template)
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v", *e, *e.Devices[0], *e.Devices[0]), "hunter2")
}

func TestFaultsInTheFile(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"stacks:", "stack:", `:6: unknown field "stack"; did you mean "stacks"?`},
		{"deviceGroup", "devicegroup", `:5: unknown field "devicegroup"; did you mean "deviceGroup"?`},
		{"deviceGroup", "project", `:5: unknown field "project"; choose from`},
		{"vendor: bigip", "vendor: bigp", `:2: unknown vendor "bigp"; did you mean "bigip"?`},
		{"vendor: bigip, ", "", `:4: vendor: is missing`},
		{"username: deploy, ", "", `:4: username: is missing`},
		{`url: "https://127.0.0.1:1"`, "urls: []", `:4: urls: is missing`},
		{"staging: {", "../x: {", `:4: devices: "../x" must be a letter or digit`},
		{"staging: {", "prod: {", `:5: devices: duplicate key "prod"`},
		{"devices: prod", "devices: prd", `:8: devices: unknown device "prd"; did you mean "prod"?`},
		{"devices: prod", "devices: [prod, prod]", `:8: devices: prod is listed twice`},
		{"owner: blog", "owner: shop", `:8: owner: "shop" has another stack on prod`},
		{"files: app.yaml, ", "", `:8: files: is missing`},
		{"vars: {site: all", "version: 2\nvars: {site: all", `:1: version: this release reads only version 1`},
		{"{env: TRUEUP_TEST_UNSET}", "hunter,2x", "quote a value that holds a comma"},
	} {
		_, err := load(t, strings.Replace(twoDevices, c.old, c.new, 1), template)
		assert.ErrorContains(t, err, c.want, c.new)
		assert.ErrorIs(t, err, reconcile.ErrInvalid, c.new)
	}
}

func TestAFaultInATemplateIsReportedOnce(t *testing.T) {
	e, err := load(t, twoDevices, strings.Replace(template, "address: $", "addresses: $", 1))
	require.NoError(t, err)
	_, err = e.Deployments(estate.Selection{}, nil)
	require.Error(t, err)
	assert.Regexp(t, `^shop on staging, shop on prod, blog on prod:\n.*app.yaml:3: node: unknown field "addresses"[^\n]*$`, err.Error())

	e, err = load(t, twoDevices, "owner: shop\n"+template)
	require.NoError(t, err)
	_, err = e.Deployments(estate.Selection{}, nil)
	assert.Regexp(t, `^blog on prod:\n.*app.yaml:1: owner: is "shop" here, but the run is for "blog"$`, err.Error())
}
