package hardware

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

// netScalerListedStart is what docs/testing.md shows.
var netScalerListedStart = []string{`
1. a monitor, certificate, policy, action or profile in use cannot be deleted
held    a monitor in use is not deleted, with a code that means in use
`, `
2. the unit that has just said it is active still is when a write arrives
not checked: the last write that was reported as done before a failover is on the unit that took over
          it needs an HA pair, with both addresses in NS_URL
`}

// checkListed is for the report on a single simulator.
func checkListed(t *testing.T, vendor, report string) {
	t.Helper()
	probes := 0
	for i, a := range assumptions() {
		if checks := a.checks[vendor]; checks != nil {
			assert.Contains(t, report, "\n"+number(i)+". "+a.text+"\n")
			probes += len(checks("tucheck-"))
		}
	}
	unchecked := map[string]int{"netscaler": 3, "bigip": 4, "gce": 2, "gridscale": 1}[vendor]
	assert.Equal(t, unchecked, strings.Count(report, "\n          it needs "))
	assert.Equal(t, probes-unchecked, strings.Count(report, "\nheld "))
	assert.Regexp(t, `^trueup's assumptions on (netscaler NS\d|bigip \d|gce\n|gridscale\n)`, report)
	assert.NotContains(t, report, "127.0.0.1")
	if vendor == "netscaler" {
		for _, part := range netScalerListedStart {
			assert.Contains(t, report, part)
		}
	}
}

func runOnly(t *testing.T, numbers string, p pace) string {
	t.Setenv(onlyVariable, numbers)
	var report bytes.Buffer
	err := run(t.Context(), &report, p)
	return fmt.Sprint(&report, err)
}

func reply(method, part, body string) simulator.Fault {
	return simulator.Fault{Match: simulator.Matching(method, part), Times: -1, Status: http.StatusOK, Body: body}
}

func TestListedAssumptionsCanFail(t *testing.T) {
	now := time.Now()
	clock := func(at time.Time) simulator.Fault {
		return reply(http.MethodGet, "config/nsconfig", fmt.Sprintf(`{"errorcode":0,"nsconfig":{"systemtime":"%d"}}`, at.Unix()))
	}
	accepted := reply(http.MethodDelete, "responderaction/", `{"errorcode":0}`)
	accepted.Skip, accepted.Times = 1, 1 // the first is the sweep after the policy's probe
	for _, c := range []struct {
		number string
		fault  simulator.Fault
		says   string
	}{
		{"1", accepted, `FAILED  an action in use .*\n +the device accepted it`},
		{"3", clock(now), "held    the Date of replies"},
		{"3", clock(now.Add(time.Hour)), `FAILED  the Date of replies .*\n +the Date of replies is (59m|1h)`},
		{"4", reply(http.MethodGet, "sslvserver_ecccurve_binding", `{"errorcode":0}`), `FAILED  a new SSL vserver .*\n +it has \[DEFAULT\]`},
		{"5", reply(http.MethodGet, "/stat/", `{"errorcode":0}`), "FAILED  a member's statistics"},
		{"6", reply(http.MethodPost, "server?action=rename", `{"errorcode":0}`), "FAILED  a renamed server"},
		{"9", reply(http.MethodGet, "filter=name", `{"errorcode":0}`), "differs a pattern on names"},
	} {
		t.Run(c.number, func(t *testing.T) {
			sim := startNetScaler(t, netscalertest.Options{Options: simulator.Options{Clock: simulator.NewClock(now)}})
			sim.Inject(c.fault)
			assert.Regexp(t, c.says, runOnly(t, c.number, hurried()))
		})
	}
}

type simulatedPair interface {
	Env() []string
	Failover()
	Close()
}

// pairOf lets pointAt take a pair.
type pairOf struct {
	simulatedPair
	unit
}

type unit interface {
	Snapshot() map[string]string
	Writes() []simulator.Request
	ClearRequests()
}

func TestPairs(t *testing.T) {
	adc, err := netscalertest.StartPair(netscalertest.Options{})
	require.NoError(t, err)
	f5, err := bigiptest.StartPair(bigiptest.Options{})
	require.NoError(t, err)
	for vendor, c := range map[string]struct {
		pair    simulatedPair
		units   []unit
		numbers string
		held    int
	}{"netscaler": {adc, []unit{adc.Units[0], adc.Units[1]}, "2", 1}, "bigip": {f5, []unit{f5.Units[0], f5.Units[1]}, "2,7", 3}} {
		t.Run(vendor, func(t *testing.T) {
			pointAt(t, vendor, pairOf{c.pair, c.units[0]})
			before := c.units[0].Snapshot()
			p := hurried()
			p.ask = func(string) { c.pair.Failover() }
			assert.Contains(t, runOnly(t, "2", p), "it needs TRUEUP_HARDWARE_FAILOVER=1")

			t.Setenv(failoverVariable, "1")
			assert.Contains(t, runOnly(t, c.numbers, p), fmt.Sprintf("In all: %d held, 0 differ, 0 failed, 0 not checked.\n <nil>", c.held))
			for _, unit := range c.units {
				assert.Equal(t, before, unit.Snapshot())
			}
		})
	}
}

func TestTwoActiveUnitsAreReported(t *testing.T) {
	pair, err := bigiptest.StartPair(bigiptest.Options{})
	require.NoError(t, err)
	pointAt(t, "bigip", pairOf{pair, pair.Units[0]})
	t.Setenv(failoverVariable, "1")
	p := hurried()
	p.ask = func(string) { pair.Units[1].SetStandby(false) }
	assert.Regexp(t, `FAILED  the last write .*\n +both units say that they are active`, runOnly(t, "2", p))
}

func TestDraining(t *testing.T) {
	for says, cuts := range map[string]bool{"held    a request": false, "the request was cut off": true} {
		t.Run(says, func(t *testing.T) {
			drained := make(chan struct{})
			signal := sync.OnceFunc(func() { close(drained) })
			backend := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				select {
				case <-drained:
					panic(http.ErrAbortHandler)
				case <-r.Context().Done():
				}
			}))
			defer backend.Close()
			sim := startNetScaler(t, netscalertest.Options{})
			server, group := netScalerPool("spare-")
			install(t, "netscaler", "lab", server, group)
			before := sim.Snapshot()
			sim.Inject(simulator.Fault{Match: func(r simulator.Request) bool {
				if cuts && r.Query == "action=disable" {
					signal()
				}
				return false
			}})
			t.Setenv(drainPoolVariable, "servicegroup/"+group.Name)
			t.Setenv(drainURLVariable, backend.URL)
			p := hurried()
			p.settle = 50 * time.Millisecond
			assert.Contains(t, runOnly(t, "5", p), says)
			assert.Equal(t, before, sim.Snapshot())
			assert.Regexp(t, `(?s)action=disable.*action=enable`, fmt.Sprint(sim.Writes()))
		})
	}
}

func TestTheReportNamesNoSecretOrAddress(t *testing.T) {
	sim := startNetScaler(t, netscalertest.Options{})
	private := []string{sim.Password, sim.Username, sim.URL, "10.1.2.3", "fd00:1::7", "adc1.corp.example", "ops@corp.example", "0e1f2a3b-1111-4222-8333-444455556666"}
	sim.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodPost, "action=rename"), Times: -1, Status: http.StatusBadRequest,
		Body: fmt.Sprintf(`{"errorcode":278,"message":"no at 12:30:05 for 192.0.2.201: %s","severity":"ERROR"}`, strings.Join(private, ", ")),
	})
	report := runOnly(t, "6", hurried())
	assert.Contains(t, report, "no at 12:30:05 for 192.0.2.201: ")
	assert.Contains(t, runOnly(t, "7", hurried()), "takes the numbers of assumptions about netscaler")

	sim.Close()
	report += runOnly(t, "6", hurried())
	assert.Contains(t, report, "connection refused")
	for _, text := range append(private, "127.0.0.1") {
		assert.NotContains(t, report, text)
	}
}
