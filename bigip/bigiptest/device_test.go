package bigiptest_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
)

func TestTokens(t *testing.T) {
	c := start(t, bigiptest.Options{Username: "u", Password: "p", LoginProvider: "ldap"})
	const login = `POST /mgmt/shared/authn/login {"username":"u","password":"p","loginProviderName":"ldap"}`
	reply := c.play(`GET ltm/node => 401
		POST /mgmt/shared/authn/login {"username":"u","password":"p"} => 401 | Authentication failed.
		` + login)
	token := regexp.MustCompile(`"token":"(\w+)"`).FindStringSubmatch(reply)[1]
	c.header["X-F5-Auth-Token"] = token
	c.play("PATCH /mgmt/shared/authz/tokens/" + token + ` {"timeout":36001} => 406`)
	c.play("PATCH /mgmt/shared/authz/tokens/" + token + ` {"timeout":3600}`)
	c.Advance(59 * time.Minute)
	c.play("GET ltm/node")
	c.Advance(2 * time.Minute)
	c.play("GET ltm/node => 401 | does not exist")
	for range 100 {
		c.play(login)
	}
	c.play(login + " => 400 | maximum active login tokens")
	require.Equal(t, 100, c.Logins())
	c.ExpireLogins()
	require.Zero(t, c.Logins())
	require.Empty(t, c.Writes())
}

func TestTransactions(t *testing.T) {
	c := start(t, bigiptest.Options{})
	c.play(`POST ltm/monitor/tcp {"name":"m"}
		POST ltm/pool {"name":"p","monitor":"m"}
		POST ltm/node {"name":"n","address":"192.0.2.1"}`)
	before := c.Snapshot()
	c.transact(`POST ltm/pool {"name":"q"}
		POST ltm/pool {"name":"p"}`, "400 | transaction failed:01020066")
	c.transact(`PATCH ltm/pool/~Common~p {"monitor":""}
		DELETE ltm/monitor/tcp/~Common~m`, "400 | 01070083")
	c.transact(`DELETE ltm/node/~Common~n
		POST ltm/node {"name":"n","address":"192.0.2.2"}`, "400 | may not be specified")
	require.Equal(t, before, c.Snapshot())

	const userFirst = `POST ltm/virtual {"name":"v","destination":"192.0.2.9:80","pool":"q"}
		POST ltm/pool {"name":"q"}`
	c.transact(userFirst, "200 | COMPLETED")
	start(t, bigiptest.Options{Behavior: bigiptest.Behavior{OrderedTransactions: true, CommitStatusFollowsCause: true}}).transact(userFirst, "404")
	slow := start(t, bigiptest.Options{Behavior: bigiptest.Behavior{SlowCommits: true}})
	slow.play("GET " + slow.transact(userFirst, "200 | VALIDATING") + " => 200 | COMPLETED")

	c.play("POST transaction {}")
	require.Equal(t, 1, c.Transactions())
	c.Advance(3 * time.Minute)
	require.Zero(t, c.Transactions())
}

// upload sends content in two chunks, and gives the JSON field that imports it.
func (c *client) upload(name, content string) string {
	half := len(content) / 2
	for _, chunk := range [][2]int{{0, half}, {half, len(content)}} {
		c.header["Content-Range"] = fmt.Sprintf("%d-%d/%d", chunk[0], chunk[1]-1, len(content))
		status, reply := c.send("POST", "/mgmt/shared/file-transfer/uploads/"+name, content[chunk[0]:chunk[1]])
		require.Equal(c.t, 200, status, reply)
	}
	clear(c.header)
	return `"sourcePath":"file:///var/config/rest/downloads/` + name + `"`
}

func (c *client) uploadPair(name string) (certificate, key string) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(c.t, err)
	certificateDER, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, private.Public(), private)
	require.NoError(c.t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(c.t, err)
	return c.upload(name+".crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificateDER}))),
		c.upload(name+".key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})))
}

func TestCertificates(t *testing.T) {
	c := start(t, bigiptest.Options{})
	certificate, key := c.uploadPair("old")
	newCertificate, newKey := c.uploadPair("new")
	rotate := `PATCH sys/file/ssl-cert/~Common~c {` + newCertificate + `}`
	c.play(`POST /mgmt/shared/file-transfer/uploads/x abc => 400 | Content-Range
		POST sys/file/ssl-cert {"name":"c",` + key + `} => 400 | unknown format
		POST sys/file/ssl-cert {"name":"c",` + certificate + `} => 200 | SHA1: | ec-public
		POST sys/file/ssl-key {"name":"k",` + key + `} => 200 | !PRIVATE
		POST ltm/profile/client-ssl {"name":"s","cert":"c"} => 400 | 01070317
		POST ltm/profile/client-ssl {"name":"s","certKeyChain":[{"name":"x","cert":"c","key":"k"}]} => 200 | "inheritCertkeychain":"false"
		DELETE sys/file/ssl-key/~Common~k => 400 | 01071349
		` + rotate + ` => 400 | 01070317`)
	c.transact(rotate+"\nPATCH sys/file/ssl-key/~Common~k {"+newKey+"}", "200 | COMPLETED")
	require.Contains(t, c.Snapshot(), "upload/old.key")
	c.play(`POST util/unix-rm {"command":"run","utilCmdArgs":"/var/config/rest/downloads/old.key"} => 200 | !commandResult`)
	require.NotContains(t, c.Snapshot(), "upload/old.key")
}

func TestSaveAndSync(t *testing.T) {
	c := start(t, bigiptest.Options{DeviceGroup: "pair"})
	c.SetStandby(true)
	c.play(`GET cm/failover-status => 200 | STANDBY
		POST ltm/pool {"name":"p"}
		GET cm/sync-status => 200 | Changes Pending`)
	require.False(t, c.Saved())
	require.False(t, c.Synced())
	c.play(`POST sys/config {"command":"save"} => 200 | savestate
		POST cm {"command":"run","utilCmdArgs":"config-sync to-group other"} => 404
		POST cm {"command":"run","utilCmdArgs":"config-sync to-group pair"}
		GET cm/sync-status => 200 | Changes Pending
		GET cm/sync-status => 200 | In Sync`)
	require.True(t, c.Saved())
	require.True(t, c.Synced())

	c.ChangePeer()
	task := "task/sys/config/" + regexp.MustCompile(`\d+`).FindString(c.play(`DELETE ltm/pool/~Common~p
		POST cm {"command":"run","utilCmdArgs":"config-sync to-group pair"} => 400
		POST task/sys/config {"command":"save"}`))
	c.play("PUT " + task + ` {"_taskState":"VALIDATING"}` + "\nGET " + task + " => 200 | VALIDATING\nGET " + task + " => 200 | COMPLETED")
	require.True(t, c.Saved())
}

func TestRestartsAndLag(t *testing.T) {
	c := start(t, bigiptest.Options{})
	c.SetLag(2)
	c.play(`POST ltm/pool {"name":"p"}
		GET ltm/pool => 200 | "items":[]
		POST ltm/virtual {"name":"v","destination":"192.0.2.1:80","pool":"p"} => 404
		POST ltm/virtual {"name":"v","destination":"192.0.2.1:80","pool":"p"}`)
	c.Restart(1)
	c.play(`GET ltm/pool/~Common~p => 503 | Configuration Utility restarting...
		GET ltm/pool/~Common~p => 404 | not registered
		GET ltm/pool/~Common~p`)
	c.RestartConfigDaemon(2)
	c.play(`GET ltm/pool/~Common~p => 500 | mcpd
		GET sys/ready => 200 | "no"
		GET ltm/pool/~Common~p => 404 | 01020036
		GET ltm/pool => 200 | "items":[]
		GET sys/ready => 200 | !"no"`)
}
