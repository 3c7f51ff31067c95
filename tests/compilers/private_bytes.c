/* Usage: private_bytes <SOURCE
   Prints the private memory that a work-item of a fused kernel takes on the first device. */
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static void require(cl_int result, const char *call)
{
    if (result != CL_SUCCESS) {
        fprintf(stderr, "private_bytes: %s gave %d\n", call, result);
        exit(1);
    }
}

int main(void)
{
    char *source = NULL;
    size_t room = 0;
    if (getdelim(&source, &room, '\0', stdin) < 0)
        require(CL_INVALID_VALUE, "reading the source");

    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    cl_int result = CL_SUCCESS;
    require(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &result);
    require(result, "clCreateContext");
    cl_program program =
        clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &result);
    require(result, "clCreateProgramWithSource");
    free(source);
    require(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL), "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "climg_chain", &result);
    require(result, "clCreateKernel");

    cl_ulong bytes = 0;
    require(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof bytes,
                                     &bytes, NULL),
            "clGetKernelWorkGroupInfo");
    printf("%llu\n", (unsigned long long)bytes);
    return 0;
}
