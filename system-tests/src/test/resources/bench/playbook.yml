# The benchmark's workload for Ansible.
- hosts: all
  gather_facts: false
  vars:
    ansible_port: "{{ port }}"
    ansible_user: "{{ user }}"
    ansible_ssh_private_key_file: "{{ key_path }}"
    ansible_python_interpreter: /usr/bin/python3
    directory: "{{ root }}/{{ inventory_hostname }}"
  tasks:
    - ansible.builtin.copy:
        content: "{{ '0' * 65536 }}"
        dest: "{{ directory }}/payload"
    - ansible.builtin.shell: echo {{ item }} >> {{ directory | quote }}/ledger
      loop: [1, 2, 3, 4, 5]
