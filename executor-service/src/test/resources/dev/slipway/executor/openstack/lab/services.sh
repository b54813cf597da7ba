#!/bin/bash
# usage: services.sh KEYSTONE PLACEMENT GLANCE NEUTRON NOVA. Runs the services on those ports of 127.0.0.1, with empty
# databases, and prints READY. Their logs are in /mnt.
export PATH=/usr/sbin:/usr/bin:/bin
keystone=$1 placement=$2 glance=$3 neutron=$4 nova=$5
run=/run/lab identity=http://127.0.0.1:$keystone/v3 bin=/opt/openstack/usr/bin share=/opt/openstack/usr/share
# Short pages make every test read lists to their end.
page=4
mkdir -p $run/{images,keys,credentials} /etc/{keystone,placement,nova,neutron,glance}
cd $run || exit 1
# Without WAL, Keystone fails with "database is locked".
for db in keystone placement glance neutron nova nova_api cell0; do sqlite3 $db.db 'pragma journal_mode=wal' >/dev/null; done

section() {
  echo "[$1]"
  shift
  printf '%s\n' "$@"
}
login() {
  section "$1" auth_type=password "auth_url=$identity" "www_authenticate_uri=$identity" username=admin password=pw \
    project_name=admin user_domain_name=Default project_domain_name=Default region_name=RegionOne
}
common() {
  section oslo_concurrency lock_path=$run
  section database "connection=sqlite:///$run/$1.db?timeout=30" sqlite_synchronous=false
  login keystone_authtoken
}
await() {
  for _ in $(seq 900); do
    curl -so /dev/null -m 5 "http://127.0.0.1:$1/" && return
    sleep .5
  done
  echo "Port $1 never answered."
  exit 1
}

{
  common keystone
  section fernet_tokens key_repository=$run/keys
  section fernet_receipts key_repository=$run/keys
  section credential key_repository=$run/credentials
  section identity password_hash_rounds=4
} >/etc/keystone/keystone.conf
{
  login keystone_authtoken
  section placement_database connection=sqlite:///$run/placement.db sync_on_startup=true
} >/etc/placement/placement.conf
{
  section DEFAULT bind_host=127.0.0.1 "bind_port=$glance" workers=0 limit_param_default=$page api_limit_max=$page
  section paste_deploy flavor=keystone config_file=$share/glance-common/glance-api-paste.ini
  section glance_store filesystem_store_datadir=$run/images
  common glance
} >/etc/glance/glance-api.conf
{
  section DEFAULT bind_host=127.0.0.1 "bind_port=$neutron" api_workers=0 rpc_workers=0 rpc_state_report_workers=0 \
    core_plugin=ml2 service_plugins=router router_auto_schedule=false pagination_max_limit=$page \
    transport_url=fake:// state_path=$run api_paste_config=$share/neutron-common/api-paste.ini \
    notify_nova_on_port_status_changes=false notify_nova_on_port_data_changes=false dhcp_agent_notification=false
  section ml2 type_drivers=local tenant_network_types=local mechanism_drivers=test extension_drivers=port_security
  common neutron
} >/etc/neutron/neutron.conf
{
  section DEFAULT my_ip=127.0.0.1 osapi_compute_listen=127.0.0.1 "osapi_compute_listen_port=$nova" \
    transport_url=fake:// state_path=$run compute_driver=fake.FakeDriver service_down_time=3600 report_interval=600 \
    periodic_enable=false
  section api max_limit=$page
  section wsgi api_paste_config=$share/nova-common/api-paste.ini
  section vnc enabled=false
  section api_database connection=sqlite:///$run/nova_api.db sqlite_synchronous=false
  common nova
  login placement
  login neutron
} >/etc/nova/nova.conf

{
  keystone-manage db_sync
  keystone-manage fernet_setup --keystone-user root --keystone-group root
  keystone-manage bootstrap --bootstrap-password pw --bootstrap-public-url "$identity" \
    --bootstrap-internal-url "$identity" --bootstrap-region-id RegionOne
  exec keystone-wsgi-public --host 127.0.0.1 --port "$keystone"
} >/mnt/keystone.log 2>&1 &
placement-api --host 127.0.0.1 --port "$placement" >/mnt/placement.log 2>&1 &
{
  $bin/glance-manage db_sync
  exec $bin/glance-api
} >/mnt/glance.log 2>&1 &
{
  python3 -c "import sqlalchemy; from neutron.db.migration.models import head
head.get_metadata().create_all(sqlalchemy.create_engine('sqlite:///$run/neutron.db'))"
  exec python3 /mnt/run_neutron.py --config-file /etc/neutron/neutron.conf
} >/mnt/neutron.log 2>&1 &
{
  $bin/nova-manage api_db sync
  $bin/nova-manage cell_v2 map_cell0 --database_connection sqlite:///$run/cell0.db
  $bin/nova-manage cell_v2 create_cell --name cell1 --transport-url fake:/// --database_connection sqlite:///$run/nova.db
  $bin/nova-manage db sync
} >/mnt/nova-manage.log 2>&1

await "$keystone"
python3 /mnt/populate.py catalog "$@" || exit 1
for port in "$placement" "$glance" "$neutron"; do await "$port"; done
python3 /mnt/run_nova.py >/mnt/nova.log 2>&1 &
await "$nova"
$bin/nova-manage cell_v2 discover_hosts >>/mnt/nova-manage.log 2>&1
python3 /mnt/populate.py resources "$@" || exit 1
echo "READY after ${SECONDS}s"
# The input closes when the tests end, however they end. Every process of the namespace ends with this one.
cat >/dev/null
