/* The kernel's side of a Raspberry Pi, preloaded into a process. kernel.py lays out the folder.

   The Pi's own paths lead into that folder, so it needs no root and no namespace. */

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define LINES 54
#define MOSI 10
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define BUFFER ((char[PATH_MAX]){0})
#define THIRD_ARGUMENT(type, name, second) \
    va_list rest; va_start(rest, second); type name = va_arg(rest, type); va_end(rest)

static __u64 flags_of[LINES];
static int descriptor_of[LINES];
static _Atomic int claims_for_edges;
static int reports = -1; /* the pipe down which lgpio tells Python of edges */
static __u64 reported_at;

static __u64 now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static char *in_folder(char *buffer, const char *name, int number) {
    int used = sprintf(buffer, "%s", getenv("STAND_IN_PI"));
    sprintf(buffer + used, number < 0 ? "%s" : "%s/%d", name, number);
    return buffer;
}

static const char *moved(char *buffer, const char *path) {
    const char *ours[] = {
        "/dev/gpiochip", "/dev/spidev", "/dev/i2c", "/proc/cpuinfo", "/proc/device-tree", 0};
    for (const char **start = ours; *start; start++)
        if (!strncmp(path, *start, strlen(*start))) return in_folder(buffer, path, -1);
    return path;
}

#define MOVE_OPEN(name) \
    int name(const char *path, int flags, ...) { \
        THIRD_ARGUMENT(mode_t, mode, flags); \
        int file = REAL(name)(moved(BUFFER, path), flags, mode); \
        if (!strncmp(path, ".lgd-nfy", 8)) reports = file; \
        return file; \
    }
MOVE_OPEN(open)
MOVE_OPEN(open64)

ssize_t read(int file, void *into, size_t most) {
    ssize_t count = syscall(SYS_read, file, into, most);
    if (file == reports) reported_at = now();
    return count;
}

int fdatasync(int file) {
    if (getenv("SLOW_SYNC_MS")) usleep(1000 * atoi(getenv("SLOW_SYNC_MS")));
    return syscall(SYS_fdatasync, file);
}

int stat64(const char *path, struct stat64 *out) { return REAL(stat64)(moved(BUFFER, path), out); }

/* The same, for a Python that was built for older systems, as conda-forge's are. */
int __xstat64(int version, const char *path, struct stat64 *out) { return stat64(path, out); }

DIR *opendir(const char *path) {
    int is_dev = !strcmp(path, "/dev") || !strcmp(path, "/dev/");
    return REAL(opendir)(is_dev ? in_folder(BUFFER, path, -1) : path);
}

static int exists(const char *name, int gpio) {
    return !access(in_folder(BUFFER, name, gpio), F_OK);
}

static int claim(struct gpio_v2_line_request *request) {
    int gpio = request->offsets[0];
    int line = open(in_folder(BUFFER, "/lines", gpio), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (lockf(line, F_TLOCK, 0)) return close(line), errno = EBUSY, -1;
    while (read(line, BUFFER, PATH_MAX) > 0) {} /* edges from before the claim are lost */
    close(creat(in_folder(BUFFER, "/claimed", gpio), 0600));
    for (int other = 0; other < LINES; other++)
        if (descriptor_of[other] == line) descriptor_of[other] = 0;
    flags_of[gpio] = request->config.flags;
    claims_for_edges += !!(flags_of[gpio] & GPIO_V2_LINE_FLAG_EDGE_RISING);
    descriptor_of[gpio] = request->fd = line;
    return 0;
}

/* Without a pull-up an open contact floats, and here it stays low, so that tests notice. */
static int level(int line) {
    for (int gpio = 0; gpio < LINES; gpio++)
        if (descriptor_of[gpio] == line)
            return flags_of[gpio] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP && !exists("/closed", gpio);
    return 0;
}

static int transfer(int device, struct spi_ioc_transfer *message) {
    __u64 head[] = {now(), reported_at, message->len};
    struct iovec parts[] = {{head, sizeof head}, {(void *)message->tx_buf, message->len}};
    /* A pin that has been claimed as a GPIO is SPI's no longer, until the Pi restarts. */
    if (!exists("/claimed", MOSI) && writev(device, parts, 2) < 0) return -1;
    return message->len;
}

/* Each write is added to the bus's file, and takes as long as it would at 400 kHz. */
static int to_the_caption(int bus, struct i2c_smbus_ioctl_data *message) {
    __u8 *block = message->data->block; /* its length comes first */
    struct iovec parts[] = {{block, 1}, {&message->command, 1}, {block + 1, block[0]}};
    usleep((block[0] + 2) * 9 * 1000 / 400);
    return lseek(bus, 0, SEEK_END) < 0 || writev(bus, parts, 3) < 0 ? -1 : 0;
}

int ioctl(int device, unsigned long request, ...) {
    THIRD_ARGUMENT(void *, argument, request);
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL: {
        struct gpiochip_info *chip = memset(argument, 0, sizeof *chip);
        chip->lines = LINES;
        return pread(device, chip->label, sizeof chip->label - 1, 0) < 0 ? -1 : 0;
    }
    case GPIO_V2_GET_LINEINFO_IOCTL: {
        struct gpio_v2_line_info *line = argument;
        line->flags = flags_of[line->offset];
        return 0;
    }
    case GPIO_V2_GET_LINE_IOCTL:
        return claim(argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        ((struct gpio_v2_line_values *)argument)->bits = level(device);
        return 0;
    case SPI_IOC_MESSAGE(1):
        return transfer(device, argument);
    case I2C_FUNCS:
        *(unsigned long *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
        return 0;
    case I2C_SLAVE:
        return 0;
    case I2C_SMBUS:
        return to_the_caption(device, argument);
    }
    /* What is left of these two kinds only changes settings. */
    int kind = _IOC_TYPE(request);
    if (kind == SPI_IOC_MAGIC || kind == _IOC_TYPE(GPIO_V2_GET_LINE_IOCTL)) return 0;
    return REAL(ioctl)(device, request, argument);
}

/* lgpio's thread calls this just before it sleeps for want of pins. With LATE_FOR_CLAIMS it loses
   the processor there, as it may on a busy Pi, until so many claims for edges have been made. */
void emitNotifications(int count) {
    static int was_late;
    static void (*real)(int);
    if (getenv("LATE_FOR_CLAIMS") && !was_late++) {
        while (claims_for_edges < atoi(getenv("LATE_FOR_CLAIMS"))) usleep(500);
        usleep(5000);
    }
    Dl_info caller;
    if (!real && dladdr(__builtin_return_address(0), &caller))
        real = dlsym(dlopen(caller.dli_fname, RTLD_NOW | RTLD_NOLOAD), "emitNotifications");
    real(count);
}
