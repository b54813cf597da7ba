package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/vmware/govmomi"
	"github.com/vmware/govmomi/event"
	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/simulator"
	"github.com/vmware/govmomi/vim25/mo"
	"github.com/vmware/govmomi/vim25/types"
)

// What a test can do behind the provider's back. The class Simulator describes each.
func newControls(f *front, client *govmomi.Client, finder *find.Finder) *http.ServeMux {
	mux := http.NewServeMux()
	on := func(name string, action func(url.Values) []string) {
		mux.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
			f.Lock()
			defer f.Unlock()
			fmt.Fprint(w, strings.Join(action(r.URL.Query()), "\n"))
		})
	}
	onMachine := func(name string, action func(*object.VirtualMachine, *simulator.VirtualMachine, url.Values)) {
		on(name, func(query url.Values) []string {
			machine := must(finder.VirtualMachine(background, query.Get("name")))
			action(machine, simulator.Map.Get(machine.Reference()).(*simulator.VirtualMachine), query)
			identifyDisks()
			return nil
		})
	}

	on("requests", func(url.Values) []string { return f.requests })
	on("next", func(query url.Values) []string {
		f.faults[query.Get("method")] = append(f.faults[query.Get("method")], query.Get("fault"))
		return nil
	})
	on("release", func(url.Values) []string {
		for _, finish := range f.slowTasks {
			finish()
		}
		close(f.released)
		f.slowTasks, f.released = nil, make(chan struct{})
		return nil
	})
	on("expire", func(url.Values) []string {
		own := must(client.SessionManager.UserSession(background))
		var manager mo.SessionManager
		check(client.RetrieveOne(background, client.SessionManager.Reference(), []string{"sessionList"}, &manager))
		for _, session := range manager.SessionList {
			if session.Key != own.Key {
				check(client.SessionManager.TerminateSession(background, []string{session.Key}))
			}
		}
		return nil
	})
	on("machines", func(url.Values) (lines []string) {
		for _, entity := range simulator.Map.All("VirtualMachine") {
			if machine := entity.(*simulator.VirtualMachine); !machine.Config.Template {
				lines = append(lines, fmt.Sprint(machine.Config.Uuid, " ", machine.Runtime.PowerState, " ", machine.Name))
			}
		}
		return lines
	})
	onMachine("guest", func(_ *object.VirtualMachine, machine *simulator.VirtualMachine, query url.Values) {
		machine.Guest.ToolsRunningStatus = string(types.VirtualMachineToolsRunningStatusGuestToolsRunning)
		machine.Guest.HostName, machine.Guest.IpAddress = query.Get("host"), query.Get("address")
		machine.Guest.Net = []types.GuestNicInfo{{DeviceConfigId: 4000, IpConfig: &types.NetIpConfigInfo{
			IpAddress: []types.NetIpConfigInfoIpAddress{{IpAddress: "fe80::1", PrefixLength: 64}, {IpAddress: query.Get("address"), PrefixLength: 24}},
		}}}
		machine.Guest.IpStack = []types.GuestStackInfo{{IpRouteConfig: &types.NetIpRouteConfigInfo{
			IpRoute: []types.NetIpRouteConfigInfoIpRoute{{Network: "0.0.0.0", Gateway: types.NetIpRouteConfigInfoGateway{IpAddress: query.Get("gateway")}}},
		}}}
	})
	onMachine("event", func(machine *object.VirtualMachine, _ *simulator.VirtualMachine, query url.Values) {
		about := types.CustomizationEvent{LogLocation: "/var/log/vmware-imc/toolsDeployPkg.log"}
		about.Vm, about.FullFormattedMessage = &types.VmEventArgument{Vm: machine.Reference()}, query.Get("message")
		check(event.NewManager(client.Client).PostEvent(background, map[string]types.BaseEvent{
			"started":   &types.CustomizationStartedEvent{CustomizationEvent: about},
			"succeeded": &types.CustomizationSucceeded{CustomizationEvent: about},
			"failed":    &types.CustomizationNetworkSetupFailed{CustomizationFailed: types.CustomizationFailed{CustomizationEvent: about}},
		}[query.Get("kind")]))
	})
	onMachine("tamper", func(machine *object.VirtualMachine, _ *simulator.VirtualMachine, _ url.Values) {
		devices := must(machine.Device(background))
		disk := devices.CreateDisk(must(devices.FindSCSIController("")), types.ManagedObjectReference{}, "")
		disk.CapacityInKB = 1 << 20
		check(machine.AddDevice(background, disk))
		check(must(machine.Reconfigure(background, types.VirtualMachineConfigSpec{MemoryMB: 512})).Wait(background))
	})
	onMachine("delete", func(machine *object.VirtualMachine, _ *simulator.VirtualMachine, _ url.Values) {
		check(must(machine.PowerOff(background)).Wait(background))
		check(must(machine.Destroy(background)).Wait(background))
	})
	return mux
}
