package netscalertest_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

const addServer = `POST server {"name":"web1","ipaddress":"192.0.2.1"}`

func TestLogins(t *testing.T) {
	sim := start(t, netscalertest.Options{MaxLogins: 2})
	nobody := client{sim: sim}
	assert.Equal(t, 1027, nobody.code(t, `GET server`))
	assert.Equal(t, 354, nobody.code(t, `POST login {"username":"nsroot","password":"wrong"}`))
	assert.Zero(t, nobody.with("X-NITRO-USER", sim.Username, "X-NITRO-PASS", sim.Password).code(t, `GET server`))

	busy, idle := logIn(t, sim), logIn(t, sim)
	assert.Equal(t, 446, nobody.code(t, loginRequest))
	for range 2 {
		sim.Advance(20 * time.Minute)
		assert.Zero(t, busy.code(t, `GET server`))
	}
	assert.Equal(t, 444, idle.code(t, `GET server`))
	assert.Equal(t, 1, sim.Logins())
	assert.Zero(t, busy.code(t, `POST logout {}`))
	assert.Zero(t, sim.Logins())
	assert.Empty(t, sim.Writes())
}

func TestPartitionBelongsToTheLogin(t *testing.T) {
	sim := start(t, netscalertest.Options{Partitions: []string{"blue"}})
	c := logIn(t, sim)
	assert.Equal(t, 2755, c.code(t, `POST nspartition?action=Switch {"partitionname":"red"}`))
	assert.Zero(t, c.code(t, `POST nspartition?action=Switch {"partitionname":"blue"}`))
	assert.Zero(t, c.code(t, addServer))
	assert.Contains(t, sim.Snapshot(), "blue:server/web1")

	sim.ExpireLogins()
	c = logIn(t, sim)
	assert.Equal(t, 258, c.code(t, `GET server/web1`))
	assert.Zero(t, c.code(t, `POST nsconfig?action=save {}`))
	assert.False(t, sim.Saved())
	assert.Zero(t, c.code(t, `POST nsconfig?action=save {"all":true}`))
	assert.True(t, sim.Saved())
}

func TestBulk(t *testing.T) {
	for onError, left := range map[string]int{"exit": 1, "continue": 2, "rollback": 0} {
		sim := start(t, netscalertest.Options{})
		status, reply := logIn(t, sim).with("X-NITRO-ONERROR", onError).send(t,
			`POST server [{"name":"a","ipaddress":"192.0.2.1"},{"name":"b","ipaddress":"192.0.2.1"},{"name":"c","ipaddress":"192.0.2.3"}]`)
		assert.Equal(t, 207, status)
		assert.Contains(t, reply, `"response":[{"errorcode":0,"message":"Done","severity":"NONE"},{"errorcode":1335,`)
		assert.Len(t, sim.Snapshot(), left, onError)
	}
}

func TestMacroKeepsTheBodysOrder(t *testing.T) {
	status, reply := start(t, netscalertest.Options{}).Do("POST", "macroapi",
		`{"lbvserver":[{"name":"lb","servicetype":"HTTP"}],"csaction":[{"name":"a","targetlbvserver":"lb"}]}`)
	assert.Equal(t, 201, status, reply)
}

func TestWarningsOnlyOnRequest(t *testing.T) {
	c := logIn(t, start(t, netscalertest.Options{DisabledFeatures: []string{"LB"}}))
	status, _ := c.send(t, `POST lbvserver {"name":"a","servicetype":"HTTP"}`)
	assert.Equal(t, 201, status)
	status, reply := c.send(t, `POST lbvserver?warning=yes {"name":"b","servicetype":"HTTP"}`)
	assert.Equal(t, 209, status)
	assert.Contains(t, reply, "Feature(s) not enabled [LB]")
}

func TestHighAvailability(t *testing.T) {
	sim := start(t, netscalertest.Options{Behavior: netscalertest.Behavior{StandbyRefusesWrites: true}})
	c := logIn(t, sim)
	sim.SetStandby(true)
	assert.Contains(t, must(t, sim, `GET hanode/0`), `"state":"Secondary"`)
	assert.Equal(t, 1028, c.code(t, addServer))
	sim.SetStandby(false)
	sim.SetPeerFailing(true)
	assert.Equal(t, 349, c.code(t, addServer))
	assert.Contains(t, sim.Snapshot(), "server/web1")
}

func TestLagCountsOnlyRequestsThatWouldSeeTheObject(t *testing.T) {
	sim := start(t, netscalertest.Options{})
	c := logIn(t, sim)
	sim.SetLag(2)
	assert.Zero(t, c.code(t, addServer))
	assert.Zero(t, c.code(t, `GET lbvserver`))
	must(t, sim, `GET server/web1`)
	for _, want := range []int{258, 258, 0} {
		assert.Equal(t, want, c.code(t, `POST service {"name":"s","servername":"web1","servicetype":"TCP","port":1}`))
	}
}

func TestDraining(t *testing.T) {
	c := logIn(t, site(t, netscalertest.Behavior{}))
	assert.Zero(t, c.code(t, `POST service?action=disable {"name":"svc","graceful":"YES"}`))
	for _, want := range []string{"GOING OUT OF SERVICE", "OUT OF SERVICE"} {
		_, reply := c.send(t, `GET service/svc`)
		assert.Contains(t, reply, `"svrstate":"`+want)
	}
}
