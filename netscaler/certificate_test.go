package netscaler_test

import (
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

func certKey(name string, pair testcert.Pair) netscaler.SSLCertKey {
	return netscaler.SSLCertKey{Name: name, Cert: pair.Cert, Key: pair.Key}
}

func secure(name, certificate string, more ...netscaler.CertificateBinding) netscaler.LBVServer {
	return netscaler.LBVServer{Name: name, ServiceType: "SSL", Certificates: append(more, netscaler.CertificateBinding{Name: certificate})}
}

// having lists the snapshot's keys that start with prefix.
func (l *lab) having(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.sim.Snapshot())), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

func (l *lab) installByHand(name string, pair testcert.Pair) {
	for file, content := range map[string]string{name + ".crt": pair.Cert, name + ".key": pair.Key} {
		l.byHand("systemfile", fmt.Sprintf(`{"filename":%q,"filelocation":"/nsconfig/ssl","filecontent":%q}`, file, base64.StdEncoding.EncodeToString([]byte(content))))
	}
	l.byHand("sslcertkey", fmt.Sprintf(`{"certkey":%q,"cert":"%[1]s.crt","key":"%[1]s.key"}`, name))
}

func TestRenewalSwapsTheCertificateInPlace(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.sync(certKey("shop", testcert.SelfSigned("shop.example.com")), secure("v", "shop"))
		old := l.having("systemfile")

		next := testcert.SelfSigned("www.example.com")
		plan := l.plan(certKey("shop", next), secure("v", "shop"))
		assert.Regexp(t, `"shop.example.com" \(serial .* gives way to "www.example.com"`, plan.String())
		assert.NotContains(t, plan.String(), "PRIVATE KEY")

		l.sync(certKey("shop", next), secure("v", "shop"))
		var sent []string
		for _, write := range l.sim.Writes() {
			resource, _, _ := strings.Cut(strings.TrimPrefix(write.Path, "/nitro/v1/config/"), "/")
			sent = append(sent, write.Method+" "+resource)
		}
		// The saved configuration names the old files until the save.
		assert.Equal(t, []string{"POST systemfile", "POST systemfile", "POST sslcertkey", "POST nsconfig", "DELETE systemfile", "DELETE systemfile"}, sent)
		assert.Len(t, l.having("systemfile"), 2)
		assert.NotSubset(t, l.having("systemfile"), old[:1])

		l.destroy()
		assert.Empty(t, l.sim.Snapshot())
	})
}

func TestHandMadeCertificateIsAdoptedAndItsFilesStay(t *testing.T) {
	l, first := plainLab(t), testcert.SelfSigned("shop.example.com")
	l.installByHand("shop", first)
	assert.Equal(t, []string{"POST policystringmap", "PUT policystringmap_pattern_binding"}, brief(l.sync(certKey("shop", first))))

	l.sync(certKey("shop", testcert.SelfSigned("shop.example.com")))
	assert.Len(t, l.having("systemfile"), 4)
	assert.Len(t, l.having("systemfile/nsconfig/ssl/shop."), 2)

	l.installByHand("theirs", first)
	blockers := l.plan(certKey("again", first)).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "held by sslcertkey theirs")
}

func TestOldFilesWaitForASave(t *testing.T) {
	l := plainLab(t, func(c *netscaler.Config) { c.Save = transport.SaveNever })
	l.sync(certKey("shop", testcert.SelfSigned("shop.example.com")))
	l.sync(certKey("shop", testcert.SelfSigned("shop.example.com")))
	assert.Len(t, l.having("systemfile"), 4)

	require.NoError(t, l.adc.Save(t.Context()))
	assert.Len(t, l.having("systemfile"), 2)
}

func TestFilesOfACertificateThatLagsAreKept(t *testing.T) {
	l := plainLab(t)
	l.sim.SetLag(50)
	_, err := l.adc.SSLCertKeys.Create(t.Context(), certKey("shop", testcert.SelfSigned("shop.example.com")))
	require.ErrorIs(t, err, reconcile.ErrNotConverged)
	require.NoError(t, l.adc.Save(t.Context()))
	assert.Len(t, l.having("systemfile"), 2)
}

func TestRefusedCertificateLeavesNoKeyBehind(t *testing.T) {
	l := plainLab(t)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, `{"sslcertkey"`), Status: 599, Body: refusal(1536, "Invalid certificate")})
	require.ErrorContains(t, l.fail(certKey("shop", testcert.SelfSigned("shop.example.com"))), "Invalid certificate")
	assert.Empty(t, l.sim.Snapshot())
}

func TestBadCertificatesAreRefusedBeforeAnyWrite(t *testing.T) {
	l, a, b := plainLab(t), testcert.SelfSigned("a"), testcert.SelfSigned("b")
	for want, c := range map[string]netscaler.SSLCertKey{
		"key: the private key does not match": {Cert: a.Cert, Key: b.Key},
		"cert: holds a private key":           {Cert: a.Cert + a.Key},
		"cert: is required":                   {},
		"cert: ":                              {Cert: a.Cert[:200]},
		"passplain: is required":              {Cert: a.Cert, Key: encrypted(t, a.Key, "sesame")},
	} {
		c.Name = "c"
		err := l.fail(c)
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), strings.Split(a.Key, "\n")[1])
		assert.Empty(t, l.sim.Writes())
	}
}

func encrypted(t *testing.T, key, passphrase string) string {
	block, _ := pem.Decode([]byte(key))
	block, err := x509.EncryptPEMBlock(rand.Reader, block.Type, block.Bytes, []byte(passphrase), x509.PEMCipherAES256) //nolint:staticcheck // appliances take this old format
	require.NoError(t, err)
	return string(pem.EncodeToMemory(block))
}

func TestEncryptedKeyIsLoadedAndResent(t *testing.T) {
	l, pair := plainLab(t), testcert.SelfSigned("shop.example.com")
	c := netscaler.SSLCertKey{Name: "shop", Cert: pair.Cert, Key: encrypted(t, pair.Key, "sesame"), PassPlain: "sesame"}
	l.sync(c)
	before := l.having("systemfile")

	c.Key, c.PassPlain = encrypted(t, pair.Key, "barley"), "barley"
	assert.Empty(t, l.sync(c))
	_, err := l.Sync(t.Context(), objects{reconcile.Resend(c, "key")})
	require.NoError(t, err)
	assert.Len(t, l.having("systemfile"), 2)
	assert.NotEqual(t, before, l.having("systemfile"))
}

func TestSavedFormOfACertificateMakesNoDifference(t *testing.T) {
	l, pair := plainLab(t), testcert.SelfSigned("shop.example.com")
	l.sync(certKey("shop", pair))
	asSaved := func(text string) string {
		return "\ufeffBag Attributes\r\n" + strings.TrimSpace(strings.ReplaceAll(text, "\n", "\r\n"))
	}
	assert.Empty(t, l.sync(netscaler.SSLCertKey{Name: "shop", Cert: asSaved(pair.Cert), Key: asSaved(pair.Key)}))
}

func TestChainIsLinkedAndFollowsANewIssuer(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		root := testcert.NewCA("root")
		for _, issuer := range []testcert.Pair{root.IssueCA("first"), root.IssueCA("second")} {
			leaf := issuer.Issue("shop.example.com")
			chain, err := netscaler.CertificateChain("shop", leaf.Cert+issuer.Cert+root.Cert, leaf.Key)
			require.NoError(t, err)
			l.sync(append(chain, secure("v", "shop"))...)

			got, err := l.adc.SSLCertKeys.Get(t.Context(), netscaler.SSLCertKey{Name: "shop"})
			require.NoError(t, err)
			assert.Equal(t, chain[1].ObjectID().Key, got.LinkCertKeyName)
			assert.Len(t, l.having("sslcertkey/"), 3)
			assert.Len(t, l.having("systemfile"), 4)
		}
	})
}

func TestIssuerAndLeafAreRenewedTogether(t *testing.T) {
	l := plainLab(t)
	for range 2 {
		ca := testcert.NewCA("ca")
		leaf := with(certKey("shop", ca.Issue("shop.example.com")), func(c *netscaler.SSLCertKey) { c.LinkCertKeyName = "ca" })
		l.sync(leaf, netscaler.SSLCertKey{Name: "ca", Cert: ca.Cert})
		assert.Contains(t, l.sim.Snapshot()["sslcertkey/shop"], `"linkcertkeyname":"ca"`)
	}
}

func TestChainInOneField(t *testing.T) {
	l, ca := plainLab(t), testcert.NewCA("ca")
	leaf := ca.Issue("shop.example.com")
	c := netscaler.SSLCertKey{Name: "shop", Cert: leaf.Cert + ca.Cert, Key: leaf.Key}
	assert.Contains(t, l.plan(c).String(), "clients get only the first")

	c.Bundle = true
	assert.Empty(t, l.plan(c).Notes())
	l.sync(c)
	assert.Contains(t, l.sim.Snapshot()["sslcertkey/shop"], "linkcertkeyname")
}

func TestCertificateBindings(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		type bound = netscaler.CertificateBinding
		a, b := certKey("a", testcert.SelfSigned("a")), certKey("b", testcert.SelfSigned("b"))
		ca := netscaler.SSLCertKey{Name: "ca", Cert: testcert.NewCA("ca").Cert}
		switching := netscaler.CSVServer{Name: "cs", ServiceType: "SSL", Certificates: []bound{{Name: "b", SNICert: true}}}
		sni := bound{Name: "a", SNICert: true}
		l.sync(a, b, ca, switching, secure("v", "a", sni, bound{Name: "ca", CA: true, OCSPCheck: "mandatory"}))
		assert.Len(t, l.having("sslvserver"), 4)

		l.Allow = reconcile.Downtime
		l.sync(a, b, ca, switching, secure("v", "b", sni, bound{Name: "ca", CA: true, CRLCheck: "Optional"}))
		assert.Contains(t, l.sim.Snapshot()["sslvserver_sslcertkey_binding/v/ca/true/false"], "crlcheck")

		assert.Equal(t, []string{
			"DELETE sslvserver_sslcertkey_binding/v?args=certkeyname:a,snicert:true",
			"DELETE sslvserver_sslcertkey_binding/v?args=ca:true,certkeyname:ca",
		}, l.sync(a, b, ca, switching, secure("v", "b")))
	})
}

func TestRefusedCertificateBindingKeepsTheOldOne(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		a, keyless := certKey("a", testcert.SelfSigned("a")), netscaler.SSLCertKey{Name: "b", Cert: testcert.SelfSigned("b").Cert}
		l.sync(a, keyless, secure("v", "a"))
		require.ErrorContains(t, l.fail(a, keyless, secure("v", "b")), "certificates[b]")
		assert.Equal(t, []string{"sslvserver_sslcertkey_binding/v/a/false/false"}, l.having("sslvserver"))
	})
}

func TestKeyPastedIntoCertIsInNoComparison(t *testing.T) {
	pair := testcert.SelfSigned("a")
	found, err := reconcile.Compare(netscaler.Schema(), certKey("c", pair), netscaler.SSLCertKey{Name: "c", Cert: pair.Key + pair.Cert})
	require.NoError(t, err)
	require.Len(t, found, 1)
	assert.NotContains(t, found[0].New, strings.Split(pair.Key, "\n")[2])
}
