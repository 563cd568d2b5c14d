package bigip_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func (l *lab) importByHand(collection, name, content string) {
	l.byHand("POST", "/mgmt/shared/file-transfer/uploads/by-hand", content)
	l.byHand("POST", "sys/file/"+collection, `{"name":"`+name+`","sourcePath":"file:///var/config/rest/downloads/by-hand"}`)
	l.byHand("POST", "util/unix-rm", `{"command":"run","utilCmdArgs":"/var/config/rest/downloads/by-hand"}`)
}

func TestPEMAsPeopleSaveItIsTheSame(t *testing.T) {
	l := newLab(t)
	cert := certificate("site")
	l.sync(cert)
	cert.Cert, cert.Key = "\ufeffBag Attributes\r\n"+strings.ReplaceAll(cert.Cert, "\n", "\r\n"), strings.TrimSpace(cert.Key)
	assert.Empty(t, l.sync(cert))
	assert.Equal(t, "CN=shop.example.com", get(l, cert).Subject)
	assert.Contains(t, strings.Join(l.apply(l.plan(reconcile.Resend(cert, "key"))), "\n"), "PATCH sys/file/ssl-key/~Common~site ")
}

func TestLargeBundleGoesInChunks(t *testing.T) {
	l := newLab(t)
	bundle := bigip.Certificate{Name: "roots.crt", Cert: strings.Repeat(certificate("").Cert, 1000)}
	site := certificate("site.crt")
	site.IssuerCert, site.CertValidationOptions = new("roots.crt"), []string{"ocsp"}
	l.sync(bundle, site)
	assert.True(t, get(l, bundle).IsBundle)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestSomeoneElsesKeyIsNeverClaimed(t *testing.T) {
	l := newLab(t)
	cert := certificate("site.crt")
	l.importByHand("ssl-key", "site.key", cert.Key)
	cert.Key = ""
	blockers := l.plan(cert).Blockers()
	require.Len(t, blockers, 1)
	assert.Equal(t, reconcile.TakeOver, blockers[0].Permission)
	assert.Contains(t, l.allowing(reconcile.TakeOver).sync(cert), "POST sys/file/ssl-cert")
}

func TestUploadOfAnInterruptedRunIsRemoved(t *testing.T) {
	l := newLab(t)
	cert := certificate("site.crt")
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "unix-rm"), Times: -1})
	_, err := l.Sync(t.Context(), objects{cert})
	require.ErrorContains(t, err, "removing uploaded files")
	require.Len(t, l.contents(), 5)

	l.sim.ClearFaults()
	l.reconnect(func(*bigip.Config) {}).sync(cert)
	assert.Equal(t, []string{"ltm/data-group/internal/Common/trueup-ledger", "sys/file/ssl-cert/Common/site.crt", "sys/file/ssl-key/Common/site.key"}, l.contents())
	assert.True(t, l.sim.Saved())
}

func TestTransactionLostInARestartIsStartedAgain(t *testing.T) {
	l := newLab(t)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("PATCH", "/transaction/"), Status: 404, Body: `{"code":404,"message":"Transaction 1 was not found."}`})
	created, err := l.client.Certificates.Create(t.Context(), certificate("site.crt"))
	require.NoError(t, err)
	assert.NotEmpty(t, created.KeyChecksum)
	assert.Equal(t, []string{"sys/file/ssl-cert/Common/site.crt", "sys/file/ssl-key/Common/site.key"}, l.contents())
}

func TestRefusedCertificateChangesNothing(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		cert := certificate("site.crt")
		l.sync(cert)
		l.importByHand("ssl-cert", "copy.crt", cert.Cert)
		l.byHand("POST", "ltm/profile/client-ssl", `{"name":"theirs","cert":"copy.crt","key":"site.key"}`)
		before := l.sim.Snapshot()
		_, err := l.Sync(l.t.Context(), objects{certificate("site.crt")})
		var refusal *reconcile.DeviceError
		require.ErrorAs(l.t, err, &refusal)
		assert.Equal(l.t, "01070317", refusal.Code)
		assert.Equal(l.t, before, l.sim.Snapshot())
	})
}

func TestProfileReturnsToItsParentsCertificate(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		tls := bigip.ClientSSLProfile{Name: "tls", CertKeyChain: []bigip.CertKeyChain{{Cert: "site.crt"}}, CipherGroup: new("f5-secure")}
		l.sync(certificate("site.crt"), tls)
		l.sync(bigip.ClientSSLProfile{Name: "tls", InheritCertKeyChain: new(true), Ciphers: new("ECDHE"), Options: []string{}})
		assert.Equal(l.t, []string{"ltm/profile/client-ssl/Common/tls"}, l.contents())
	})
}

func TestSecretsReachNoOutput(t *testing.T) {
	var out bytes.Buffer
	l := newLabWith(t, bigiptest.Options{}, func(c *bigip.Config) {
		c.Transport.Logger = slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{Level: slog.LevelDebug}))
		fmt.Fprintf(&out, "%v %+v %#v %v", *c, *c, *c, c)
		c.Transport.Logger.Info("config", "config", *c)
	})
	cert := certificate("site.crt")
	desired := append(application(cert),
		bigip.HTTPProfile{Name: "h", EncryptCookieSecret: "http-secret"}, bigip.CookiePersistence{Name: "c", CookieEncryptionPassphrase: "cookie-secret"})
	plan := l.plan(desired...)
	fmt.Fprint(&out, plan)
	require.NoError(t, json.NewEncoder(&out).Encode(plan))
	l.apply(plan)
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	require.NoError(t, json.NewEncoder(&out).Encode(exported))
	_, err = l.Plan(t.Context(), objects{bigip.Certificate{Name: "a", Cert: cert.Cert + cert.Key}, bigip.Certificate{Name: "b", Cert: certificate("").Cert, Key: cert.Key}})
	fmt.Fprint(&out, err)
	require.NoError(t, l.client.Close())

	requests := l.sim.Requests()
	_, token, found := strings.Cut(requests[len(requests)-1].Path, "/tokens/")
	require.True(t, found)
	assert.Contains(t, out.String(), "file-transfer")
	for _, secret := range []string{token, l.sim.Password, "monitor-secret", "http-secret", "cookie-secret", strings.Split(cert.Key, "\n")[2]} {
		assert.False(t, strings.Contains(out.String(), secret), secret)
	}
}
